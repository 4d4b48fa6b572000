using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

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

        /// <summary>Whether hits are stored in single precision.</summary>
        internal bool InFloats;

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

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal unsafe void* Elements(int i)
        {
            if ((uint)i >= (uint)Count) Throw.OutOfRange();
            return (void*)elements;
        }

        internal unsafe ReadOnlySpan<T> ElementsAs<T>() =>
            new ReadOnlySpan<T>((void*)elements, Count);

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal unsafe NativeRow RowAt(int i)
        {
            NativeRow row = ((NativeRow*)Elements(i))[i];
            GC.KeepAlive(this);
            return row;
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        internal void CheckRead(int version, int i, int count)
        {
            if ((uint)i >= (uint)count) Throw.OutOfRange();
            if (version != Version) Throw.StaleRow();
        }
    }

    public sealed class PairList : BatchResults, IReadOnlyList<Pair>
    {
        public unsafe Pair this[int i]
        {
            [MethodImpl(MethodImplOptions.AggressiveInlining)]
            get
            {
                Pair pair = ((Pair*)Elements(i))[i];
                GC.KeepAlive(this);
                return pair;
            }
        }

        /// <summary>
        /// The pairs in native memory. Nothing checks a span: keep this list alive, and neither
        /// reuse nor dispose of it, while you read.
        /// </summary>
        public ReadOnlySpan<Pair> AsSpan() => ElementsAs<Pair>();

        public Enumerator GetEnumerator() => new Enumerator(this);
        IEnumerator<Pair> IEnumerable<Pair>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<Pair>
        {
            readonly PairList list;
            int position;

            internal Enumerator(PairList list)
            {
                this.list = list;
                position = -1;
            }

            public Pair Current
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
}
