using System;
using System.Runtime.InteropServices;

namespace Ninecell
{
    abstract class NativeHandle : SafeHandle
    {
        protected NativeHandle() : base(IntPtr.Zero, ownsHandle: true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected abstract void Destroy();

        protected override bool ReleaseHandle()
        {
            Destroy();
            return true;
        }
    }

    sealed class IndexHandle : NativeHandle
    {
        protected override void Destroy() => Native.ninecell_destroy(handle);
    }

    sealed class ResultsHandle : NativeHandle
    {
        protected override void Destroy() => Native.ninecell_results_destroy(handle);
    }

    sealed class InterestHandle : NativeHandle
    {
        protected override void Destroy() => Native.ninecell_interest_destroy(handle);
    }

    sealed class PoolHandle : NativeHandle
    {
        protected override void Destroy() => Native.ninecell_pool_destroy(handle);
    }
}
