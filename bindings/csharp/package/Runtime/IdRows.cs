using System;
using System.Collections;
using System.Collections.Generic;

namespace Ninecell
{
    /// <summary>A row of ids for each query of a batch, or for each item.</summary>
    public sealed class IdRows : BatchResults, IReadOnlyList<IdRow>
    {
        public IdRow this[int i] => new IdRow(this, RowAt(i));

        public Enumerator<IdRows, IdRow> GetEnumerator() => new Enumerator<IdRows, IdRow>(this);
        IEnumerator<IdRow> IEnumerable<IdRow>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    /// <summary>Readable until its <c>IdRows</c> is reused or disposed; then it throws.</summary>
    public struct IdRow : IReadOnlyList<int>
    {
        readonly IdRows owner;
        readonly NativeRow row;
        readonly int version;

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
            get
            {
                owner.CheckRead(version, i, row.Count);
                int id = ((int*)row.Values)[i];
                GC.KeepAlive(owner);
                return id;
            }
        }

        public Enumerator<IdRow, int> GetEnumerator() => new Enumerator<IdRow, int>(this);
        IEnumerator<int> IEnumerable<int>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
