using System;
using System.Collections;
using System.Collections.Generic;

namespace Ninecell
{
    /// <summary>A row of hits for each query of a batch.</summary>
    public sealed class HitRows : BatchResults, IReadOnlyList<HitRow>
    {
        internal bool InFloats;

        public HitRow this[int i] => new HitRow(this, RowAt(i));

        public Enumerator<HitRows, HitRow> GetEnumerator() => new Enumerator<HitRows, HitRow>(this);
        IEnumerator<HitRow> IEnumerable<HitRow>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    /// <summary>Readable until its <c>HitRows</c> is reused or disposed; then it throws.</summary>
    public struct HitRow : IReadOnlyList<Hit>
    {
        readonly HitRows owner;
        readonly NativeRow row;
        readonly int version;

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
            get
            {
                owner.CheckRead(version, i, row.Count);
                Hit hit = owner.InFloats ? ((FloatHit*)row.Values)[i].Widen()
                                         : ((Hit*)row.Values)[i];
                GC.KeepAlive(owner);
                return hit;
            }
        }

        public Enumerator<HitRow, Hit> GetEnumerator() => new Enumerator<HitRow, Hit>(this);
        IEnumerator<Hit> IEnumerable<Hit>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
