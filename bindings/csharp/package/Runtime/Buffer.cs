using System;
using System.Collections;
using System.Collections.Generic;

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
            get
            {
                if ((uint)i >= (uint)Count) throw new ArgumentOutOfRangeException(nameof(i));
                return Items[i];
            }
        }

        public Enumerator<Buffer<T>, T> GetEnumerator() => new Enumerator<Buffer<T>, T>(this);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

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

    /// <summary>Lets <c>foreach</c> run over results without making garbage.</summary>
    public struct Enumerator<TList, T> : IEnumerator<T> where TList : IReadOnlyList<T>
    {
        TList list;
        int position;

        internal Enumerator(TList list)
        {
            this.list = list;
            position = -1;
        }

        public T Current => list[position];
        object IEnumerator.Current => Current;
        public bool MoveNext() => ++position < list.Count;
        public void Reset() { position = -1; }
        public void Dispose() { }
    }
}
