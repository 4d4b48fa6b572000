using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Ninecell
{
    /// <summary>A row of hits for each query of a batch.</summary>
    public sealed class HitRows : BatchResults, IReadOnlyList<HitRow>
    {
        internal bool InFloats;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal unsafe Hit Read(IntPtr values, int i) =>
            InFloats ? ((FloatHit*)values)[i].Widen() : ((Hit*)values)[i];

        public HitRow this[int i]
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get { return new HitRow(this, RowAt(i)); }
        }

        public Enumerator GetEnumerator() => new Enumerator(this);
        IEnumerator<HitRow> IEnumerable<HitRow>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<HitRow>
        {
            readonly HitRows list;
            int position;

            internal Enumerator(HitRows list)
            {
                this.list = list;
                position = -1;
            }

            public HitRow Current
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

    /// <summary>Readable until its <c>HitRows</c> is reused or disposed; then it throws.</summary>
    public struct HitRow : IReadOnlyList<Hit>
    {
        readonly HitRows owner;
        readonly NativeRow row;
        readonly int version;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal HitRow(HitRows owner, NativeRow row)
        {
            this.owner = owner;
            this.row = row;
            version = owner.Version;
        }

        /// <summary>The query's position in its batch.</summary>
        public int Subject => row.Subject;
        public int Count => row.Count;

        public unsafe Hit this[int i]
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get
            {
                owner.CheckRead(version, i, row.Count);
                Hit hit = owner.Read(row.Values, i);
                GC.KeepAlive(owner);
                return hit;
            }
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Enumerator GetEnumerator() => new Enumerator(owner, row, version);
        IEnumerator<Hit> IEnumerable<Hit>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<Hit>
        {
            readonly HitRows owner;
            readonly IntPtr values;
            readonly int count, version;
            int position;

            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            internal Enumerator(HitRows owner, NativeRow row, int version)
            {
                this.owner = owner;
                this.version = version;
                values = row.Values;
                count = row.Count;
                position = -1;
            }

            public Hit Current
            {
                [MethodImpl(MethodImplOptions.AggressiveInlining)]
                get
                {
                    owner.CheckRead(version, position, count);
                    Hit value = owner.Read(values, position);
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
