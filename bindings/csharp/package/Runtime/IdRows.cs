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
            get { return new IdRow(this, RowAt(i)); }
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
        readonly IdRows owner;
        readonly NativeRow row;
        readonly int version;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal IdRow(IdRows owner, NativeRow row)
        {
            this.owner = owner;
            this.row = row;
            version = owner.Version;
        }

        /// <summary>The query's position, or the id of the item with these neighbours.</summary>
        public int Subject => row.Subject;
        public int Count => row.Count;

        public unsafe int this[int i]
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get
            {
                owner.CheckRead(version, i, row.Count);
                int id = ((int*)row.Values)[i];
                GC.KeepAlive(owner);
                return id;
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Enumerator GetEnumerator() => new Enumerator(owner, row, version);
        IEnumerator<int> IEnumerable<int>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<int>
        {
            readonly IdRows owner;
            readonly IntPtr values;
            readonly int count, version;
            int position;

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            internal Enumerator(IdRows owner, NativeRow row, int version)
            {
                this.owner = owner;
                this.version = version;
                values = row.Values;
                count = row.Count;
                position = -1;
            }

            public unsafe int Current
            {
                [MethodImpl(MethodImplOptions.AggressiveInlining)]
                get
                {
                    owner.CheckRead(version, position, count);
                    int value = ((int*)values)[position];
                    GC.KeepAlive(owner);
                    return value;
                }
            }

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            public bool MoveNext() => ++position < count;

            object IEnumerator.Current => Current;
            public void Reset() { position = -1; }
            public void Dispose() { }
        }
    }
}
