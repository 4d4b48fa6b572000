using System;

namespace Ninecell
{
    /// <summary>Native threads for batch and bulk calls. Results do not depend on them.</summary>
    public sealed class WorkerPool : IDisposable
    {
        internal readonly PoolHandle Handle;

        /// <param name="threads">With the caller, and at most the cores; 0 means all.</param>
        public WorkerPool(int threads = 0)
        {
            if (threads < 0) throw new ArgumentOutOfRangeException(nameof(threads));
            Native.ninecell_pool_create((IntPtr)threads, out Handle).Check();
        }

        public void Dispose() => Handle.Dispose();
    }

    /// <summary>Puts a pool, if there is one, in a call's options, and keeps it alive.</summary>
    struct Loan : IDisposable
    {
        readonly PoolHandle handle;

        public Loan(WorkerPool pool, ref Options options)
        {
            handle = pool?.Handle;
            if (handle == null) return;
            bool added = false;
            handle.DangerousAddRef(ref added);
            options.Executor = handle.DangerousGetHandle();
        }

        public void Dispose() => handle?.DangerousRelease();
    }
}
