using System;
using System.Runtime.InteropServices;

namespace Ninecell
{
    abstract class NativeHandle : SafeHandle
    {
        protected NativeHandle() : base(IntPtr.Zero, ownsHandle: true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        /// <summary>
        /// For a call that takes several handles. If Mono finds one closed, it never lets go of
        /// those before it.
        /// </summary>
        public static THandle Open<THandle>(THandle handle) where THandle : NativeHandle
        {
            if (handle.IsClosed) throw new ObjectDisposedException(typeof(THandle).Name);
            return handle;
        }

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

    sealed class ContactsHandle : NativeHandle
    {
        protected override void Destroy() => Native.ninecell_contacts_destroy(handle);
    }

    sealed class PoolHandle : NativeHandle
    {
        protected override void Destroy() => Native.ninecell_pool_destroy(handle);
    }
}
