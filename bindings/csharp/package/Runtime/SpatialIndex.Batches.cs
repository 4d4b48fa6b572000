using System;
using System.Buffers;
using System.Collections.Generic;

namespace Ninecell
{
    // Many queries in one call. Row i answers query i.
    public sealed unsafe partial class SpatialIndex<TVector>
    {
        public void Query(Slice<Box> boxes, IdRows hits, int mask = Masks.All, bool sorted = false,
                          Filter filter = default(Filter)) =>
            Query(RegionKind.Box, boxes, hits, mask, sorted, filter);
        public void Query(Slice<Sphere> spheres, IdRows hits, int mask = Masks.All,
                          bool sorted = false, Filter filter = default(Filter)) =>
            Query(RegionKind.Sphere, spheres, hits, mask, sorted, filter);
        public void Query(Slice<Cone> cones, IdRows hits, int mask = Masks.All, bool sorted = false,
                          Filter filter = default(Filter)) =>
            Query(RegionKind.Cone, cones, hits, mask, sorted, filter);
        public void Query(Slice<Frustum> frusta, IdRows hits, int mask = Masks.All,
                          bool sorted = false, Filter filter = default(Filter)) =>
            Query(RegionKind.Frustum, frusta, hits, mask, sorted, filter);
        public void Query(Slice<Capsule> capsules, IdRows hits, int mask = Masks.All,
                          bool sorted = false, Filter filter = default(Filter)) =>
            Query(RegionKind.Capsule, capsules, hits, mask, sorted, filter);
        public void Query(Slice<OrientedBox> boxes, IdRows hits, int mask = Masks.All,
                          bool sorted = false, Filter filter = default(Filter)) =>
            Query(RegionKind.OrientedBox, boxes, hits, mask, sorted, filter);
        public void Query(Slice<Ring> rings, IdRows hits, int mask = Masks.All, bool sorted = false,
                          Filter filter = default(Filter)) =>
            Query(RegionKind.Ring, rings, hits, mask, sorted, filter);

        public void Query(IReadOnlyList<Polygon<TVector>> polygons, IdRows hits,
                          int mask = Masks.All, bool sorted = false,
                          Filter filter = default(Filter))
        {
            if (polygons == null) throw new ArgumentNullException(nameof(polygons));
            int count = polygons.Count, held = 0;
            PinnedPolygon[] pins = ArrayPool<PinnedPolygon>.Shared.Rent(count);
            NativePolygon[] shapes = ArrayPool<NativePolygon>.Shared.Rent(count);
            try
            {
                for (; held < count; ++held)
                {
                    pins[held] = PinnedPolygon.Of(polygons[held], format);
                    shapes[held] = pins[held].Native;
                }
                var all = new Slice<NativePolygon>(shapes, count);
                Query(RegionKind.Polygon, all, hits, mask, sorted, filter);
            }
            finally
            {
                while (held > 0) pins[--held].Dispose();
                ArrayPool<PinnedPolygon>.Shared.Return(pins);
                ArrayPool<NativePolygon>.Shared.Return(shapes);
            }
        }

        /// <summary>A batch of spheres of one radius.</summary>
        public void QueryAround(Slice<TVector> centers, double radius, IdRows hits,
                                int mask = Masks.All, bool sorted = false,
                                Filter filter = default(Filter))
        {
            var options = new Options(mask, filter, sorted);
            using (new Loan(Workers, ref options))
            using (new Asking(filter.Where, ref options))
            using (Pinned pinned = centers.Pin())
            {
                var points = new NativePoints(format, pinned.Address, centers.Count);
                hits.Accept(
                    Native.ninecell_query_around(Handle, points, radius, &options, hits.Reset()));
            }
        }

        public void Nearest(Slice<TVector> at, int k, HitRows hits, int mask = Masks.All,
                            double maxDistance = double.PositiveInfinity,
                            Filter filter = default(Filter))
        {
            if (k < 0) throw new ArgumentOutOfRangeException(nameof(k));
            var options = new Options(mask, filter) { MaxDistance = maxDistance };
            using (new Loan(Workers, ref options))
            using (new Asking(filter.Where, ref options))
            using (Pinned pinned = at.Pin())
            {
                var points = new NativePoints(format, pinned.Address, at.Count);
                hits.Accept(Native.ninecell_nearest_batch(
                    Handle, points, (IntPtr)k, &options, Reset(hits)));
            }
        }

        public void NearestToBox(Slice<Box> boxes, int k, HitRows hits, int mask = Masks.All,
                                 double maxDistance = double.PositiveInfinity,
                                 Filter filter = default(Filter))
        {
            if (k < 0) throw new ArgumentOutOfRangeException(nameof(k));
            var options = new Options(mask, filter) { MaxDistance = maxDistance };
            using (new Loan(Workers, ref options))
            using (new Asking(filter.Where, ref options))
            using (Pinned pinned = boxes.Pin())
                hits.Accept(Native.ninecell_nearest_to_box_batch(
                    Handle, pinned.Address, (IntPtr)boxes.Count, (IntPtr)k, &options, Reset(hits)));
        }

        /// <summary>Each row is empty or holds one hit.</summary>
        public void FirstHit(Slice<Sweep> sweeps, HitRows hits, int mask = Masks.All,
                             Filter filter = default(Filter), bool skipStartingOverlaps = false)
        {
            var options = Options.ForSweep(mask, filter, skipStartingOverlaps);
            using (new Loan(Workers, ref options))
            using (new Asking(filter.Where, ref options))
            using (Pinned pinned = sweeps.Pin())
                hits.Accept(Native.ninecell_first_hit_batch(
                    Handle, pinned.Address, (IntPtr)sweeps.Count, &options, Reset(hits)));
        }

        public void AllHits(Slice<Sweep> sweeps, HitRows hits, int mask = Masks.All,
                            Filter filter = default(Filter), bool skipStartingOverlaps = false)
        {
            var options = Options.ForSweep(mask, filter, skipStartingOverlaps);
            using (new Loan(Workers, ref options))
            using (new Asking(filter.Where, ref options))
            using (Pinned pinned = sweeps.Pin())
                hits.Accept(Native.ninecell_all_hits_batch(
                    Handle, pinned.Address, (IntPtr)sweeps.Count, &options, Reset(hits)));
        }

        void Query<TShape>(RegionKind kind, Slice<TShape> shapes, IdRows hits, int mask,
                           bool sorted, Filter filter) where TShape : struct
        {
            var options = new Options(mask, filter, sorted);
            using (new Loan(Workers, ref options))
            using (new Asking(filter.Where, ref options))
            using (Pinned pinned = shapes.Pin())
            {
                var regions = new NativeRegion(kind, pinned.Address);
                hits.Accept(Native.ninecell_query_batch(Handle, regions, (IntPtr)shapes.Count,
                                                        &options, hits.Reset()));
            }
        }

        ResultsHandle Reset(HitRows hits)
        {
            hits.InFloats = format == Format.Float2 || format == Format.Float3;
            return hits.Reset();
        }
    }
}
