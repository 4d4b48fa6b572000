using System;
using System.Runtime.InteropServices;

namespace Ninecell
{
    /// <summary>The input of a batch, which is read in place. An array converts to it.</summary>
    public struct Slice<T> where T : struct
    {
        readonly T[] array;
        readonly IntPtr memory;

        public int Count { get; }

        /// <summary>The first <paramref name="count"/> elements of an array.</summary>
        public Slice(T[] array, int count)
        {
            if (array == null) throw new ArgumentNullException(nameof(array));
            if (count < 0 || count > array.Length)
                throw new ArgumentOutOfRangeException(nameof(count));
            this.array = array;
            memory = IntPtr.Zero;
            Count = count;
        }

        /// <summary>Memory that does not move, such as a <c>NativeArray</c>'s.</summary>
        public Slice(IntPtr first, int count)
        {
            if (count < 0) throw new ArgumentOutOfRangeException(nameof(count));
            array = null;
            memory = first;
            Count = count;
        }

        public static implicit operator Slice<T>(T[] array) =>
            new Slice<T>(array, array?.Length ?? 0);

        internal Pinned Pin() => array != null ? new Pinned(array) : new Pinned(memory);
    }

    struct Pinned : IDisposable
    {
        GCHandle pin;
        public readonly IntPtr Address;

        public Pinned(IntPtr address)
        {
            pin = default(GCHandle);
            Address = address;
        }

        public Pinned(Array array)
        {
            pin = GCHandle.Alloc(array, GCHandleType.Pinned);
            Address = pin.AddrOfPinnedObject();
        }

        public void Dispose()
        {
            if (pin.IsAllocated) pin.Free();
        }
    }
}
