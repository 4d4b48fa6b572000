using System;
using System.Runtime.CompilerServices;

namespace Ninecell
{
    /// <summary>A row in a batch's native memory, which it refuses to read once stale.</summary>
    unsafe struct RowView
    {
        public readonly int Subject, Count;
        readonly BatchResults owner;
        readonly IntPtr values;
        readonly int version;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public RowView(BatchResults owner, int i)
        {
            NativeRow row = owner.RowAt(i);
            this.owner = owner;
            Subject = row.Subject;
            Count = row.Count;
            values = row.Values;
            version = owner.Version;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public int IdAt(int i)
        {
            owner.CheckRead(version, i, Count);
            int id = ((int*)values)[i];
            GC.KeepAlive(owner);
            return id;
        }

        public ReadOnlySpan<int> Ids()
        {
            if (owner != null && version != owner.Version) Throw.StaleRow();
            return new ReadOnlySpan<int>((void*)values, Count);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public Hit HitAt(int i)
        {
            owner.CheckRead(version, i, Count);
            Hit hit = owner.InFloats ? ((FloatHit*)values)[i].Widen() : ((Hit*)values)[i];
            GC.KeepAlive(owner);
            return hit;
        }
    }
}
