using System;

namespace Ninecell
{
    /// <summary>
    /// What an item must pass besides the call's mask. It applies before k, and before "first".
    /// </summary>
    public struct Filter
    {
        /// <summary>It has every one of these bits.</summary>
        public int All;
        /// <summary>It has none of these bits.</summary>
        public int None;
        /// <summary>It is not this one.</summary>
        public int? Ignore;
        /// <summary>
        /// Asked last, and perhaps twice, about an item that would count. The whole call then runs
        /// on the calling thread. It must not update the index.
        /// </summary>
        public Func<int, bool> Where;
    }

    /// <summary>What a pair must pass besides the call's masks.</summary>
    public struct PairFilter
    {
        /// <summary>As in a <c>Filter</c>, for the item that matches the mask.</summary>
        public int All, None;
        /// <summary>The same, for the item that matches the other mask.</summary>
        public int OtherAll, OtherNone;
        /// <summary>An item of this index, which then counts as absent.</summary>
        public int? Ignore;
        /// <summary>As in a <c>Filter</c>, about each (a, b) or (subject, neighbour).</summary>
        public Func<int, int, bool> Where;
    }
}
