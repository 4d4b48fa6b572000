using System;
using System.Collections;
using System.Collections.Generic;

namespace Ninecell
{
    /// <summary>
    /// The answers of a batch, read in place from native memory. Keep one and reuse it. It serves
    /// one call at a time, and is empty after a failure.
    /// </summary>
    public abstract class BatchResults : IDisposable
    {
        readonly ResultsHandle handle;
        IntPtr elements;

        internal BatchResults()
        {
            Native.ninecell_results_create(IntPtr.Zero, out handle).Check();
        }

        public int Count { get; private set; }

        public void Dispose()
        {
            Forget();
            handle.Dispose();
        }

        /// <summary>Changes whenever the memory that rows point at may have.</summary>
        internal int Version { get; private set; }

        internal ResultsHandle Reset()
        {
            Forget();
            return NativeHandle.Open(handle);
        }

        void Forget()
        {
            Count = 0;
            ++Version;
        }

        internal void Accept(Status status)
        {
            status.Check();
            IntPtr count;
            elements = this is PairList ? Native.ninecell_results_pairs(handle, out count)
                                        : Native.ninecell_results_rows(handle, out count);
            Count = checked((int)(long)count);
        }

        internal unsafe void* Elements(int i)
        {
            if ((uint)i >= (uint)Count) throw new ArgumentOutOfRangeException(nameof(i));
            return (void*)elements;
        }

        internal unsafe NativeRow RowAt(int i)
        {
            NativeRow row = ((NativeRow*)Elements(i))[i];
            GC.KeepAlive(this);
            return row;
        }

        internal void CheckRead(int version, int i, int count)
        {
            if ((uint)i >= (uint)count) throw new ArgumentOutOfRangeException(nameof(i));
            if (version != Version)
                throw new InvalidOperationException("The row's results were reused or disposed.");
        }
    }

    public sealed class PairList : BatchResults, IReadOnlyList<Pair>
    {
        public unsafe Pair this[int i]
        {
            get
            {
                Pair pair = ((Pair*)Elements(i))[i];
                GC.KeepAlive(this);
                return pair;
            }
        }

        public Enumerator<PairList, Pair> GetEnumerator() => new Enumerator<PairList, Pair>(this);
        IEnumerator<Pair> IEnumerable<Pair>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
