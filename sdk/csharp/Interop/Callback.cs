// What every callback needs. IL2CPP can pass only static methods to C, so each finds its object through a context.
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Wayside.Interop
{
    /// <summary>IL2CPP and Mono's compiler look for an attribute of this name, in any namespace.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType) => DelegateType = delegateType;

        public Type DelegateType { get; }
    }

    /// <summary>A function pointer, with the delegate that must outlive it. Keep it in a static field.</summary>
    internal sealed class Callback<T> where T : Delegate
    {
        private readonly T function;

        public Callback(T function) => this.function = function;

        public IntPtr Address => Marshal.GetFunctionPointerForDelegate(function);
    }

    /// <summary>
    /// The context of a callback that lasts for one call. It keeps the first exception for afterwards.
    /// </summary>
    internal sealed class CallContext<T> : IDisposable
    {
        private ExceptionDispatchInfo? thrown;

        public CallContext(T target)
        {
            Target = target;
            Address = GCHandle.ToIntPtr(GCHandle.Alloc(this));
        }

        public T Target { get; }
        public IntPtr Address { get; }
        public bool Failed => thrown != null;

        public static CallContext<T> From(IntPtr address) => (CallContext<T>)GCHandle.FromIntPtr(address).Target;

        public void Fail(Exception error) =>
            Interlocked.CompareExchange(ref thrown, ExceptionDispatchInfo.Capture(error), null);

        /// <summary>If the callback threw, drops the call's result and throws that.</summary>
        public void ThrowIfFailed(NativeResult result)
        {
            if (thrown == null) return;
            Native.wayside_release(result);
            thrown.Throw();
        }

        public void Dispose() => GCHandle.FromIntPtr(Address).Free();
    }
}
