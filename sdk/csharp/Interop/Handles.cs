// The safe handles that own what the C API gives.
using System;
using System.Runtime.InteropServices;

namespace Wayside.Interop
{
    /// <summary>
    /// Keeps a safe handle from being released, by a finalizer or another thread, while it is in use.
    /// </summary>
    internal readonly struct Lease : IDisposable
    {
        private readonly SafeHandle? owner;

        public Lease(SafeHandle owner, IntPtr address)
        {
            bool added = false;
            owner.DangerousAddRef(ref added);
            this.owner = owner;
            Address = address;
        }

        public IntPtr Address { get; }

        public void Dispose() => owner?.DangerousRelease();
    }

    internal abstract class Owner : SafeHandle
    {
        protected Owner(IntPtr address) : base(IntPtr.Zero, ownsHandle: true) => SetHandle(address);

        public override bool IsInvalid => handle == IntPtr.Zero;

        public Lease Lease() => new Lease(this, handle);
    }

    /// <summary>A host, session, cancellation, scene, stream or animator.</summary>
    internal sealed class Handle : Owner
    {
        private readonly Lease callbacks;

        /// <summary>The callbacks, if any, stay until this has been destroyed.</summary>
        public Handle(IntPtr address, HostCallbacks? callbacks = null) : base(address)
        {
            if (!IsInvalid && callbacks != null) this.callbacks = callbacks.Lease();
        }

        protected override bool ReleaseHandle()
        {
            Native.wayside_destroy(handle);
            callbacks.Dispose();
            return true;
        }
    }

    /// <summary>One reference to a record, which keeps all the records under it too.</summary>
    internal sealed class ContentHandle : Owner
    {
        public ContentHandle(IntPtr address) : base(address) { }

        /// <summary>From now on only Dispose releases it. The collector cannot see who still has a span.</summary>
#pragma warning disable CA1816 // This is meant to be called outside Dispose.
        public void KeepUntilDisposed() => GC.SuppressFinalize(this);
#pragma warning restore CA1816

        protected override bool ReleaseHandle()
        {
            Native.wayside_release(new NativeResult { Content = handle });
            return true;
        }
    }

    /// <summary>A copy of some bytes, at a fixed address.</summary>
    internal sealed class NativeBytes : Owner
    {
        public unsafe NativeBytes(ReadOnlySpan<byte> bytes) : base(Marshal.AllocHGlobal(Math.Max(bytes.Length, 1))) =>
            bytes.CopyTo(new Span<byte>((void*)handle, bytes.Length));

        protected override bool ReleaseHandle()
        {
            Marshal.FreeHGlobal(handle);
            return true;
        }
    }
}
