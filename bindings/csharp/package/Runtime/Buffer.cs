using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Ninecell
{
    /// <summary>
    /// The results of one query. Keep one and reuse it: once it is large enough, queries make no
    /// garbage.
    /// </summary>
    public sealed class Buffer<T> : IReadOnlyList<T> where T : struct
    {
        internal T[] Items;

        public Buffer(int capacity = 64) { Items = new T[capacity]; }

        public int Count { get; private set; }

        public T this[int i]
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get
            {
                if ((uint)i >= (uint)Count) Throw.OutOfRange();
                return Items[i];
            }
        }

        /// <summary>The results in place, until the buffer is next used.</summary>
        public ReadOnlySpan<T> AsSpan() => new ReadOnlySpan<T>(Items, 0, Count);

        public Enumerator GetEnumerator() => new Enumerator(this);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<T>
        {
            readonly Buffer<T> list;
            int position;

            internal Enumerator(Buffer<T> list)
            {
                this.list = list;
                position = -1;
            }

            public T Current
            {
                [MethodImpl(MethodImplOptions.AggressiveInlining)]
                get { return list[position]; }
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public bool MoveNext() => ++position < list.Count;

            object IEnumerator.Current => Current;
            public void Reset() { position = -1; }
            public void Dispose() { }
        }

        internal IntPtr Capacity => (IntPtr)Items.Length;

        /// <summary>Takes the outcome of a call, or grows and returns false for a retry.</summary>
        internal bool Accept(Status status, IntPtr count)
        {
            Count = 0;
            if (status.IsBufferTooSmall)
            {
                Items = new T[Math.Max((long)count, Items.Length * 3L / 2)];
                return false;
            }
            status.Check();
            Count = (int)count;
            return true;
        }
    }
}
