using System;

namespace Ninecell
{
    // One query at a time. Each replaces what its buffer held.
    public sealed unsafe partial class SpatialIndex<TVector>
    {
        /// <summary>The items that touch a shape.</summary>
        public void Query(Region region, Buffer<int> hits, int mask = Masks.All,
                          bool sorted = false, Filter filter = default(Filter)) =>
            Query(new NativeRegion(region.Kind, (IntPtr)(&region)), hits, mask, sorted, filter);

        public void Query(Polygon<TVector> polygon, Buffer<int> hits, int mask = Masks.All,
                          bool sorted = false, Filter filter = default(Filter))
        {
            using (PinnedPolygon pinned = PinnedPolygon.Of(polygon, format))
            {
                NativePolygon shape = pinned.Native;
                var region = new NativeRegion(RegionKind.Polygon, (IntPtr)(&shape));
                Query(region, hits, mask, sorted, filter);
            }
        }

        public long CountIn(Region region, int mask = Masks.All, Filter filter = default(Filter)) =>
            CountIn(new NativeRegion(region.Kind, (IntPtr)(&region)), mask, filter);

        public long CountIn(Polygon<TVector> polygon, int mask = Masks.All,
                            Filter filter = default(Filter))
        {
            using (PinnedPolygon pinned = PinnedPolygon.Of(polygon, format))
            {
                NativePolygon shape = pinned.Native;
                var region = new NativeRegion(RegionKind.Polygon, (IntPtr)(&shape));
                return CountIn(region, mask, filter);
            }
        }

        public bool AnyIn(Region region, int mask = Masks.All, Filter filter = default(Filter)) =>
            AnyIn(new NativeRegion(region.Kind, (IntPtr)(&region)), mask, filter);

        public bool AnyIn(Polygon<TVector> polygon, int mask = Masks.All,
                          Filter filter = default(Filter))
        {
            using (PinnedPolygon pinned = PinnedPolygon.Of(polygon, format))
            {
                NativePolygon shape = pinned.Native;
                var region = new NativeRegion(RegionKind.Polygon, (IntPtr)(&shape));
                return AnyIn(region, mask, filter);
            }
        }

        /// <summary>
        /// The coarse step alone: the items in the cell at a point and in rings of cells around
        /// it. Unlike other answers, this depends on the structure.
        /// </summary>
        public void Candidates(Vector3d at, int rings, Buffer<int> found, int mask = Masks.All,
                               Filter filter = default(Filter))
        {
            if (rings < 0) throw new ArgumentOutOfRangeException(nameof(rings));
            var options = new Options(mask, filter);
            Status status;
            IntPtr count;
            using (new Asking(filter.Where, ref options))
            {
                do
                {
                    fixed (int* first = found.Items)
                        status = Native.ninecell_candidates(
                            Handle, at, rings, &options, first, found.Capacity, out count);
                } while (!found.Accept(status, count));
            }
        }

        /// <summary>The <paramref name="k"/> nearest items, by (distance, id).</summary>
        public void Nearest(Vector3d at, int k, Buffer<Hit> hits, int mask = Masks.All,
                            double maxDistance = double.PositiveInfinity,
                            Filter filter = default(Filter))
        {
            if (k < 0) throw new ArgumentOutOfRangeException(nameof(k));
            var options = new Options(mask, filter) { MaxDistance = maxDistance };
            Status status;
            IntPtr count;
            using (new Asking(filter.Where, ref options))
            {
                do
                {
                    fixed (Hit* first = hits.Items)
                        status = Native.ninecell_nearest(
                            Handle, at, (IntPtr)k, &options, first, hits.Capacity, out count);
                } while (!hits.Accept(status, count));
            }
        }

        /// <summary>The same, measured from the nearest point of a box.</summary>
        public void NearestToBox(Box box, int k, Buffer<Hit> hits, int mask = Masks.All,
                                 double maxDistance = double.PositiveInfinity,
                                 Filter filter = default(Filter))
        {
            if (k < 0) throw new ArgumentOutOfRangeException(nameof(k));
            var options = new Options(mask, filter) { MaxDistance = maxDistance };
            Status status;
            IntPtr count;
            using (new Asking(filter.Where, ref options))
            {
                do
                {
                    fixed (Hit* first = hits.Items)
                        status = Native.ninecell_nearest_to_box(
                            Handle, box, (IntPtr)k, &options, first, hits.Capacity, out count);
                } while (!hits.Accept(status, count));
            }
        }

        /// <summary>The hit with the least (t, id). Starting inside an item gives t = 0.</summary>
        /// <param name="skipStartingOverlaps">
        /// Skip an item that the shape starts in or on, unless it moves deeper.
        /// </param>
        public bool FirstHit(Sweep sweep, out Hit hit, int mask = Masks.All,
                             Filter filter = default(Filter), bool skipStartingOverlaps = false)
        {
            var options = Options.ForSweep(mask, filter, skipStartingOverlaps);
            hit = default(Hit);
            byte found;
            using (new Asking(filter.Where, ref options))
                Native.ninecell_first_hit(Handle, &sweep, &options, ref hit, out found).Check();
            return found != 0;
        }

        /// <summary>All hits, by (t, id).</summary>
        public void AllHits(Sweep sweep, Buffer<Hit> hits, int mask = Masks.All,
                            Filter filter = default(Filter), bool skipStartingOverlaps = false)
        {
            var options = Options.ForSweep(mask, filter, skipStartingOverlaps);
            Status status;
            IntPtr count;
            using (new Asking(filter.Where, ref options))
            {
                do
                {
                    fixed (Hit* first = hits.Items)
                        status = Native.ninecell_all_hits(
                            Handle, &sweep, &options, first, hits.Capacity, out count);
                } while (!hits.Accept(status, count));
            }
        }

        /// <summary>
        /// The unit vector that points out of an item where a sweep first touches it. If the sweep
        /// starts inside, it is the shortest way out. It throws if the sweep misses the item.
        /// </summary>
        public Vector3d Normal(Sweep sweep, int id)
        {
            Vector3d normal;
            Native.ninecell_normal(Handle, &sweep, id, out normal).Check();
            return normal;
        }

        void Query(NativeRegion region, Buffer<int> hits, int mask, bool sorted, Filter filter)
        {
            var options = new Options(mask, filter, sorted);
            Status status;
            IntPtr count;
            using (new Asking(filter.Where, ref options))
            {
                do
                {
                    fixed (int* first = hits.Items)
                        status = Native.ninecell_query(
                            Handle, region, &options, first, hits.Capacity, out count);
                } while (!hits.Accept(status, count));
            }
        }

        long CountIn(NativeRegion region, int mask, Filter filter)
        {
            var options = new Options(mask, filter);
            long count;
            using (new Asking(filter.Where, ref options))
                Native.ninecell_count(Handle, region, &options, out count).Check();
            return count;
        }

        bool AnyIn(NativeRegion region, int mask, Filter filter)
        {
            var options = new Options(mask, filter);
            byte found;
            using (new Asking(filter.Where, ref options))
                Native.ninecell_any(Handle, region, &options, out found).Check();
            return found != 0;
        }
    }
}
