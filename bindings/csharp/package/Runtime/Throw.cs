using System;

namespace Ninecell
{
    /// <summary>Keeps the indexers small enough to inline well.</summary>
    static class Throw
    {
        public static void OutOfRange() { throw new ArgumentOutOfRangeException("i"); }

        public static void StaleRow()
        {
            throw new InvalidOperationException("The row's results were reused or disposed.");
        }
    }
}
