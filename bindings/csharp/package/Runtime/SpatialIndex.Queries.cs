using System;

namespace Ninecell
{
    // One query at a time. Each replaces what its buffer held.
    public sealed unsafe partial class SpatialIndex<TVector>
    {
        /// <summary>The items that touch a box, sphere, cone or frustum.</summary>
        public void Query(Region region, Buffer<int> hits, int mask = Masks.All,
                          bool sorted = false)
        {
            var options = new Options(mask, sorted: sorted);
            var shape = new NativeRegion(region.Kind, (IntPtr)(&region));
            Status status;
            IntPtr count;
            do
            {
                fixed (int* first = hits.Items)
                    status = Native.ninecell_query(Handle, shape, &options, first, hits.Capacity,
                                                   out count);
            } while (!hits.Accept(status, count));
        }

        public long CountIn(Region region, int mask = Masks.All)
        {
            var options = new Options(mask);
            var shape = new NativeRegion(region.Kind, (IntPtr)(&region));
            long count;
            Native.ninecell_count(Handle, shape, &options, out count).Check();
            return count;
        }

        public bool AnyIn(Region region, int mask = Masks.All)
        {
            var options = new Options(mask);
            var shape = new NativeRegion(region.Kind, (IntPtr)(&region));
            byte found;
            Native.ninecell_any(Handle, shape, &options, out found).Check();
            return found != 0;
        }

        /// <summary>
        /// The coarse step alone: the items in the cell at a point and in rings of cells around
        /// it. Unlike other answers, this depends on the structure.
        /// </summary>
        public void Candidates(Vector3d at, int rings, Buffer<int> found, int mask = Masks.All)
        {
            if (rings < 0) throw new ArgumentOutOfRangeException(nameof(rings));
            var options = new Options(mask);
            Status status;
            IntPtr count;
            do
            {
                fixed (int* first = found.Items)
                    status = Native.ninecell_candidates(Handle, at, rings, &options, first,
                                                        found.Capacity, out count);
            } while (!found.Accept(status, count));
        }

        /// <summary>The <paramref name="k"/> nearest items, by (distance, id).</summary>
        public void Nearest(Vector3d at, int k, Buffer<Hit> hits, int mask = Masks.All,
                            double maxDistance = double.PositiveInfinity)
        {
            if (k < 0) throw new ArgumentOutOfRangeException(nameof(k));
            var options = new Options(mask) { MaxDistance = maxDistance };
            Status status;
            IntPtr count;
            do
            {
                fixed (Hit* first = hits.Items)
                    status = Native.ninecell_nearest(Handle, at, (IntPtr)k, &options, first,
                                                     hits.Capacity, out count);
            } while (!hits.Accept(status, count));
        }

        /// <summary>The hit with the least (t, id). Starting inside an item gives t = 0.</summary>
        public bool FirstHit(Sweep sweep, out Hit hit, int mask = Masks.All)
        {
            var options = new Options(mask);
            hit = default(Hit);
            byte found;
            Native.ninecell_first_hit(Handle, &sweep, &options, ref hit, out found).Check();
            return found != 0;
        }

        /// <summary>All hits, by (t, id).</summary>
        public void AllHits(Sweep sweep, Buffer<Hit> hits, int mask = Masks.All)
        {
            var options = new Options(mask);
            Status status;
            IntPtr count;
            do
            {
                fixed (Hit* first = hits.Items)
                    status = Native.ninecell_all_hits(Handle, &sweep, &options, first,
                                                      hits.Capacity, out count);
            } while (!hits.Accept(status, count));
        }
    }
}
