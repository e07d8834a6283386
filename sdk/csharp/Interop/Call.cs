using System;
using System.Threading;

namespace Wayside.Interop
{
    /// <summary>Runs a function that takes call options: with its cancellation, its progress and its report.</summary>
    internal static unsafe class Call
    {
        private static readonly Callback<ProgressFunction> Progress = new Callback<ProgressFunction>(OnProgress);

        public delegate NativeResult Function(Arguments arguments, IntPtr options);

        private delegate void ProgressFunction(IntPtr context, double fraction, NativeString stage);

        /// <summary>For a function that gives content.</summary>
        public static T For<T>(CallOptions? options, Function function, CancellationToken token) where T : Content =>
            Views.Expect<T>(Run(options, function, token).Content);

        public static (Content? Content, Report Report) Run(
            CallOptions? options, Function function, CancellationToken token, Report? origin = null)
        {
            token.ThrowIfCancellationRequested();
            using var arguments = new Arguments();
            IntPtr reportAddress = IntPtr.Zero;
            var native = new NativeCallOptions
            {
                Size = (uint)sizeof(NativeCallOptions),
                Flags = (options?.Cache == false ? NativeCallOptions.NoCache : 0) |
                    (options?.Trace == true ? NativeCallOptions.Trace : 0),
                Report = &reportAddress,
                Origin = arguments.Hold(origin),
            };
            CallContext<Listener>? listener = null;
            if (options?.Progress is { } progress)
            {
                Handle cancellation = Cancellation(arguments, token);
                listener = arguments.Own(new CallContext<Listener>(new Listener(progress, cancellation)));
                native.Cancellation = cancellation.DangerousGetHandle();
                native.Progress = Progress.Address;
                native.Context = listener.Address;
            }
            else if (token.CanBeCanceled)
            {
                native.Cancellation = Cancellation(arguments, token).DangerousGetHandle();
            }

            NativeResult result = function(arguments, (IntPtr)(&native));
            var report = (Report?)Record.Adopt(reportAddress);
            listener?.ThrowIfFailed(result);
            if (result.Status == Status.Cancelled)
            {
                Native.wayside_release(result);
                throw new OperationCanceledException(token);
            }
            Content? content = Record.Check(result, report);
            if (content != null) content.Report = report;
            return (content, report!);
        }

        /// <summary>A cancellation that follows a token, for as long as the arguments last.</summary>
        public static Handle Cancellation(Arguments arguments, CancellationToken token)
        {
            Record.Check(Native.wayside_cancellation_create(out IntPtr address));
            Handle cancellation = arguments.Own(new Handle(address));
            arguments.Own(token.Register(() => Cancel(cancellation)));
            return cancellation;
        }

        private static void Cancel(Handle cancellation) => Native.wayside_release(Native.wayside_cancel(cancellation));

        [MonoPInvokeCallback(typeof(ProgressFunction))]
        private static void OnProgress(IntPtr context, double fraction, NativeString stage)
        {
            CallContext<Listener> listener = CallContext<Listener>.From(context);
            try
            {
                if (!listener.Failed) listener.Target.Progress.Report(new ProgressUpdate(fraction, stage.ToString()));
            }
            catch (Exception error)
            {
                listener.Fail(error);
                Cancel(listener.Target.Cancellation);
            }
        }

        private readonly struct Listener
        {
            public readonly IProgress<ProgressUpdate> Progress;
            public readonly Handle Cancellation;

            public Listener(IProgress<ProgressUpdate> progress, Handle cancellation) =>
                (Progress, Cancellation) = (progress, cancellation);
        }
    }
}
