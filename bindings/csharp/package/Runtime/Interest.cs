using System;

namespace Ninecell
{
    /// <summary>An item that came into an observer's view, or went out of it.</summary>
    public struct InterestEvent
    {
        public int Observer, Item;

        public override string ToString() => $"({Observer}, {Item})";
    }

    /// <summary>
    /// Tracks who sees what from tick to tick. An observer is an item of the index; it never sees
    /// itself, and sees nothing while its id is absent.
    /// </summary>
    public sealed unsafe class Interest<TVector> : IDisposable where TVector : struct
    {
        readonly InterestHandle handle;

        public Interest()
        {
            Native.ninecell_interest_create(Formats.Of(typeof(TVector)), IntPtr.Zero, out handle)
                .Check();
        }

        public void Dispose() => handle.Dispose();

        /// <summary>From the last update, by (observer, item). Play these first.</summary>
        public Buffer<InterestEvent> Leaves { get; } = new Buffer<InterestEvent>();
        /// <summary>From the last update, by (observer, item).</summary>
        public Buffer<InterestEvent> Enters { get; } = new Buffer<InterestEvent>();

        /// <summary>Makes an item an observer, or changes its view, from the next update.</summary>
        /// <param name="leaveRadius">An item stays until it is farther; 0 is the radius.</param>
        /// <param name="maxVisible">Only this many are seen: the least by (distance, id).</param>
        public void Watch(int observer, double radius, double leaveRadius = 0, int mask = Masks.All,
                          int? maxVisible = null)
        {
            if (maxVisible < 0) throw new ArgumentOutOfRangeException(nameof(maxVisible));
            var view = new NativeView
            {
                StructSize = (IntPtr)sizeof(NativeView),
                Radius = radius,
                LeaveRadius = leaveRadius,
                Mask = mask,
                MaxVisible = (uint?)maxVisible ?? uint.MaxValue,
            };
            Native.ninecell_interest_watch(handle, observer, &view).Check();
        }

        /// <summary>What the observer saw leaves at the next update.</summary>
        public void Unwatch(int observer) =>
            Native.ninecell_interest_unwatch(handle, observer).Check();

        /// <summary>Compares what each observer sees with what it saw last time.</summary>
        /// <param name="removed">Ids that were removed and may be in use again.</param>
        public void Update(SpatialIndex<TVector> index, Slice<int> removed = default(Slice<int>))
        {
            var options = new Options(Masks.All);
            using (new Loan(index.Workers, ref options))
            using (Pinned pinned = removed.Pin())
                Native.ninecell_interest_update(handle, index.Handle, pinned.Address,
                                                (IntPtr)removed.Count, &options).Check();
            Fetch(Leaves);
            Fetch(Enters);
        }

        /// <summary>What an observer sees, in no set order.</summary>
        public void Visible(int observer, Buffer<int> ids)
        {
            Status status;
            IntPtr count;
            do
            {
                fixed (int* first = ids.Items)
                    status = Native.ninecell_interest_visible(handle, observer, first, ids.Capacity,
                                                              out count);
            } while (!ids.Accept(status, count));
        }

        void Fetch(Buffer<InterestEvent> events)
        {
            Status status;
            IntPtr count;
            do
            {
                IntPtr room = events.Capacity;
                fixed (InterestEvent* first = events.Items)
                    status = events == Leaves
                        ? Native.ninecell_interest_leaves(handle, first, room, out count)
                        : Native.ninecell_interest_enters(handle, first, room, out count);
            } while (!events.Accept(status, count));
        }
    }
}
