using System;
using System.Collections.Generic;
using System.Threading;
using Wayside.Interop;

namespace Wayside
{
    /// <summary>A generator that is prepared once and queried every frame, by one thread at a time.</summary>
    public sealed class Session : IDisposable
    {
        private readonly Handle handle;

        internal Session(Handle handle) => this.handle = handle;

        /// <summary>The query's values are as those of <see cref="Request.Parameters"/>.</summary>
        public T Query<T>(
            IReadOnlyDictionary<string, object?>? query = null, CallOptions? options = null,
            CancellationToken cancellationToken = default) where T : Content =>
            Call.For<T>(options, (arguments, call) =>
                Native.wayside_session_query(handle, arguments.Parameters(query), call), cancellationToken);

        public void Dispose() => handle.Dispose();
    }
}
