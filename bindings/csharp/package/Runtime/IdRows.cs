using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Ninecell
{
    /// <summary>A row of ids for each query of a batch, or for each item.</summary>
    public sealed class IdRows : BatchResults, IReadOnlyList<IdRow>
    {
        public IdRow this[int i]
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get { return new IdRow(new RowView(this, i)); }
        }

        public Enumerator GetEnumerator() => new Enumerator(this);
        IEnumerator<IdRow> IEnumerable<IdRow>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<IdRow>
        {
            readonly IdRows list;
            int position;

            internal Enumerator(IdRows list)
            {
                this.list = list;
                position = -1;
            }

            public IdRow Current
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
    }

    /// <summary>Readable until its <c>IdRows</c> is reused or disposed; then it throws.</summary>
    public struct IdRow : IReadOnlyList<int>
    {
        RowView row;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal IdRow(RowView row) { this.row = row; }

        /// <summary>The query's position, or the id of the item with these neighbours.</summary>
        public int Subject => row.Subject;
        public int Count => row.Count;

        public int this[int i]
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get { return row.IdAt(i); }
        }

        /// <summary>
        /// The ids in native memory. Nothing checks a span: keep the <c>IdRows</c> alive, and
        /// neither reuse nor dispose of it, while you read.
        /// </summary>
        public ReadOnlySpan<int> AsSpan() => row.Ids();

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Enumerator GetEnumerator() => new Enumerator(row);
        IEnumerator<int> IEnumerable<int>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<int>
        {
            RowView row;
            int position;

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            internal Enumerator(RowView row)
            {
                this.row = row;
                position = -1;
            }

            public int Current
            {
                [MethodImpl(MethodImplOptions.AggressiveInlining)]
                get { return row.IdAt(position); }
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public bool MoveNext() => ++position < row.Count;

            object IEnumerator.Current => Current;
            public void Reset() { position = -1; }
            public void Dispose() { }
        }
    }
}
