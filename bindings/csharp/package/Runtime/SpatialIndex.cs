using System;

namespace Ninecell
{
    /// <summary>
    /// Points, boxes and spheres that can be asked "what is near this?". Every structure returns
    /// exactly what a linear scan would. Queries may run on many threads; an update must run alone.
    /// </summary>
    /// <typeparam name="TVector">
    /// What arrays of points hold: any struct of two or three floats or doubles, such as
    /// <c>Vector2f</c> or Unity's <c>Vector3</c>. It sets the dimensions and the precision.
    /// </typeparam>
    public sealed unsafe partial class SpatialIndex<TVector> : IDisposable where TVector : struct
    {
        readonly IndexHandle handle;
        readonly Format format = Formats.Of(typeof(TVector));

        public SpatialIndex(Structure structure = Structure.Auto, Config config = null)
        {
            NativeConfig native = (config ?? new Config()).ToNative();
            Native.ninecell_create(format, structure, ref native, out handle).Check();
        }

        public void Dispose() => handle.Dispose();

        internal IndexHandle Handle => NativeHandle.Open(handle);

        /// <summary>The threads for batch and bulk calls. By default, the caller alone.</summary>
        public WorkerPool Workers { get; set; }

        public int Count => (int)Native.ninecell_size(Handle);

        public void Insert(int id, Vector3d at, int mask = Masks.Default) =>
            Native.ninecell_insert(Handle, id, at, mask).Check();
        public void Insert(int id, Box box, int mask = Masks.Default) =>
            Native.ninecell_insert_box(Handle, id, box, mask).Check();
        public void Insert(int id, Sphere sphere, int mask = Masks.Default) =>
            Native.ninecell_insert_sphere(Handle, id, sphere, mask).Check();
        /// <summary>A move gives the whole shape, so a box or sphere becomes a point.</summary>
        public void Move(int id, Vector3d to) => Native.ninecell_move(Handle, id, to).Check();
        public void Move(int id, Box to) => Native.ninecell_move_box(Handle, id, to).Check();
        public void Move(int id, Sphere to) => Native.ninecell_move_sphere(Handle, id, to).Check();
        public void SetMask(int id, int mask) => Native.ninecell_set_mask(Handle, id, mask).Check();
        public void Remove(int id) => Native.ninecell_remove(Handle, id).Check();
        /// <summary>Removes all items and keeps the memory.</summary>
        public void Clear() => Native.ninecell_clear(Handle).Check();
        /// <summary>Allocates ahead for this many items, with ids below the count.</summary>
        public void Reserve(int count) => Native.ninecell_reserve(Handle, (IntPtr)count).Check();
        /// <summary>Changes <c>Config.Radius</c>, from the next rebuild on.</summary>
        public void SetUsualRadius(double radius) =>
            Native.ninecell_set_usual_radius(Handle, radius).Check();

        /// <summary>
        /// Replaces all items: the fastest way to move everything. By default the ids are 0, 1,
        /// 2, ... With <paramref name="max"/>, the items are boxes from each point to its corner.
        /// With <paramref name="radii"/>, they are circles or spheres.
        /// </summary>
        public void Assign(Slice<TVector> points, Slice<int>? ids = null, Slice<int>? masks = null,
                           Slice<TVector>? max = null, Slice<double>? radii = null) =>
            Update(true, points, ids, masks, max, radii);

        /// <summary>Moves items that are present, and leaves the rest.</summary>
        public void Move(Slice<TVector> points, Slice<int>? ids = null, Slice<int>? masks = null,
                         Slice<TVector>? max = null, Slice<double>? radii = null) =>
            Update(false, points, ids, masks, max, radii);

        /// <summary>Makes all the changes or none. No id may appear twice.</summary>
        public void Apply(Slice<Change> changes)
        {
            var options = Options.Default;
            using (new Loan(Workers, ref options))
            using (Pinned pinned = changes.Pin())
                Native.ninecell_apply_round(Handle, pinned.Address, (IntPtr)changes.Count, &options)
                    .Check();
        }

        public bool Contains(int id)
        {
            Item item;
            return TryFind(id, out item);
        }

        public bool TryFind(int id, out Item item)
        {
            item = default(Item);
            return Native.ninecell_find_round(Handle, id, ref item).IsOk;
        }

        /// <summary>A grid's occupied cells or a tree's nodes, for debug drawing.</summary>
        public void GetCells(Buffer<Cell> cells)
        {
            Status status;
            IntPtr count;
            do
            {
                fixed (Cell* first = cells.Items)
                    status = Native.ninecell_cells(Handle, first, cells.Capacity, out count);
            } while (!cells.Accept(status, count));
        }

        /// <summary>Takes time proportional to the size of the index.</summary>
        public Stats GetStats()
        {
            Stats stats;
            Native.ninecell_get_stats(Handle, out stats, (IntPtr)sizeof(Stats)).Check();
            return stats;
        }

        /// <summary>Checks every invariant, and throws at the first that is broken.</summary>
        public void Validate() => Native.ninecell_validate(Handle).Check();

        void Update(bool replace, Slice<TVector> points, Slice<int>? ids, Slice<int>? masks,
                    Slice<TVector>? max, Slice<double>? radii)
        {
            var options = Options.Default;
            using (new Loan(Workers, ref options))
            using (Pinned pinnedPoints = points.Pin())
            using (Pinned pinnedIds = PinColumn(ids, points.Count, nameof(ids)))
            using (Pinned pinnedMasks = PinColumn(masks, points.Count, nameof(masks)))
            using (Pinned pinnedMax = PinColumn(max, points.Count, nameof(max)))
            using (Pinned pinnedRadii = PinColumn(radii, points.Count, nameof(radii)))
            {
                var items = new NativeItems
                {
                    Points = new NativePoints(format, pinnedPoints.Address, points.Count),
                    Max = pinnedMax.Address,
                    Ids = pinnedIds.Address,
                    Masks = pinnedMasks.Address,
                };
                Status status = replace
                    ? Native.ninecell_assign_round(Handle, &items, pinnedRadii.Address, &options)
                    : Native.ninecell_move_batch_round(Handle, &items, pinnedRadii.Address,
                                                       &options);
                status.Check();
            }
        }

        static Pinned PinColumn<T>(Slice<T>? column, int count, string name) where T : struct
        {
            if (!column.HasValue) return default(Pinned);
            int given = column.Value.Count;
            if (given != count)
                throw new ArgumentException($"{given} values for {count} items.", name);
            return column.Value.Pin();
        }
    }
}
