using System;
using System.Buffers;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Ninecell
{
    /// <summary>The input of a batch. An array or a list converts to it.</summary>
    public struct Slice<T> where T : struct
    {
        static readonly Action<Array> GiveBack = copy => ArrayPool<T>.Shared.Return((T[])copy);

        readonly T[] array;
        readonly List<T> list;
        readonly IntPtr memory;

        public int Count { get; }

        /// <summary>The first <paramref name="count"/> elements of an array.</summary>
        public Slice(T[] array, int count) : this()
        {
            if (array == null) throw new ArgumentNullException(nameof(array));
            if (count < 0 || count > array.Length)
                throw new ArgumentOutOfRangeException(nameof(count));
            this.array = array;
            Count = count;
        }

        /// <summary>Memory that does not move, such as a <c>NativeArray</c>'s.</summary>
        public Slice(IntPtr first, int count) : this()
        {
            if (count < 0) throw new ArgumentOutOfRangeException(nameof(count));
            memory = first;
            Count = count;
        }

        Slice(List<T> list) : this()
        {
            if (list == null) throw new ArgumentNullException(nameof(list));
            this.list = list;
            Count = list.Count;
        }

        /// <summary>As many elements as the list has now.</summary>
        public static implicit operator Slice<T>(List<T> list) => new Slice<T>(list);
        public static implicit operator Slice<T>(T[] array) =>
            new Slice<T>(array, array?.Length ?? 0);

        internal Pinned Pin()
        {
            if (list == null) return array != null ? new Pinned(array) : new Pinned(memory);
            // Unity has no way to reach a list's own array that makes no garbage.
            T[] copy = ArrayPool<T>.Shared.Rent(Count);
            list.CopyTo(0, copy, 0, Count);
            return new Pinned(copy, GiveBack);
        }
    }

    struct Pinned : IDisposable
    {
        GCHandle pin;
        readonly Action<Array> giveBack;
        public readonly IntPtr Address;

        public Pinned(IntPtr address) : this()
        {
            Address = address;
        }

        public Pinned(Array array, Action<Array> giveBack = null)
        {
            this.giveBack = giveBack;
            pin = GCHandle.Alloc(array, GCHandleType.Pinned);
            Address = pin.AddrOfPinnedObject();
        }

        public void Dispose()
        {
            if (!pin.IsAllocated) return;
            giveBack?.Invoke((Array)pin.Target);
            pin.Free();
        }
    }
}
