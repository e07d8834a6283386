using System;
using System.Runtime.InteropServices;
using System.Threading;

namespace Wayside.Interop
{
    /// <summary>
    /// The embedder's files, log and executor. A host leases it, and so does each of its sessions and streams. Its
    /// context is a weak handle, so a log that refers to the host does not keep the host from being collected.
    /// </summary>
    internal sealed unsafe class HostCallbacks : Owner
    {
        private static readonly Callback<LogFunction> LogCallback = new Callback<LogFunction>(OnLog);
        private static readonly Callback<SubmitFunction> SubmitCallback = new Callback<SubmitFunction>(OnSubmit);

        private readonly object logLock = new object();
        private readonly Action<LogLevel, string>? log;
        private readonly Action<Action, double>? executor;

        public HostCallbacks(HostOptions options) : base(IntPtr.Zero)
        {
            (Files, log, executor) = (options.Files, options.Log, options.Executor);
            // Work goes on, and calls back, while a host waits for its finalizer.
            SetHandle(GCHandle.ToIntPtr(GCHandle.Alloc(this, GCHandleType.WeakTrackResurrection)));
        }

        private delegate void LogFunction(IntPtr context, LogLevel level, NativeString message);
        private delegate void SubmitFunction(IntPtr context, IntPtr run, IntPtr work, double priority);
        private delegate void RunFunction(IntPtr work);

        public IFileSystem? Files { get; }

        public static HostCallbacks From(IntPtr context) => (HostCallbacks)GCHandle.FromIntPtr(context).Target;

        public NativeHostOptions ToNative(Arguments arguments, IntPtr settings) => new NativeHostOptions
        {
            Size = (uint)sizeof(NativeHostOptions),
            Settings = settings,
            Files = Files == null ? IntPtr.Zero : arguments.Place(FileCallbacks.Table(handle)),
            Context = handle,
            Log = log == null ? IntPtr.Zero : LogCallback.Address,
            Submit = executor == null ? IntPtr.Zero : SubmitCallback.Address,
        };

        /// <summary>Never throws. It also takes the exceptions that a callback has no other way to tell of.</summary>
        public void Log(LogLevel level, string message, Exception? cause = null)
        {
            try
            {
                lock (logLock) log?.Invoke(level, cause == null ? message : $"{message}: {cause.Message}");
            }
            catch (Exception)
            {
                // There is nowhere left to report it.
            }
        }

        protected override bool ReleaseHandle()
        {
            GCHandle.FromIntPtr(handle).Free();
            return true;
        }

        [MonoPInvokeCallback(typeof(LogFunction))]
        private static void OnLog(IntPtr context, LogLevel level, NativeString message) =>
            From(context).Log(level, message.ToString());

        [MonoPInvokeCallback(typeof(SubmitFunction))]
        private static void OnSubmit(IntPtr context, IntPtr run, IntPtr work, double priority)
        {
            HostCallbacks self = From(context);
            var job = new Job(Marshal.GetDelegateForFunctionPointer<RunFunction>(run), work);
            try
            {
                job.SubmitTo(self.executor!, priority);
            }
            catch (Exception error)
            {
                self.Log(LogLevel.Warning, "the executor refused work, so the thread pool runs it", error);
                job.RunOnPool();
            }
        }

        /// <summary>
        /// Work runs at most once, and never inside the call that submits it, whatever an executor does.
        /// </summary>
        private sealed class Job
        {
            private readonly IntPtr work;
            private RunFunction? run;
            private volatile Thread? submitter;

            public Job(RunFunction run, IntPtr work) => (this.run, this.work) = (run, work);

            public void SubmitTo(Action<Action, double> executor, double priority)
            {
                submitter = Thread.CurrentThread;
                try
                {
                    executor(Run, priority);
                }
                finally
                {
                    submitter = null;
                }
            }

            public void RunOnPool() => ThreadPool.QueueUserWorkItem(_ => Run());

            private void Run()
            {
                if (submitter == Thread.CurrentThread) RunOnPool();
                else Interlocked.Exchange(ref run, null)?.Invoke(work);
            }
        }
    }
}
