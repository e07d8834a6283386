using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Wayside.Interop
{
    /// <summary>A record, and the handle that keeps it: its own, or that of the result which it is part of.</summary>
    internal readonly unsafe struct Record
    {
        private readonly IntPtr address;

        private Record(ContentHandle owner, IntPtr address, bool isPart)
        {
            Owner = owner;
            IsPart = isPart;
            Type = ((NativeRecord*)address)->Type.ToString();
            this.address = address;
        }

        private delegate void RetainFunction(IntPtr record);

        public ContentHandle Owner { get; }
        public bool IsPart { get; }
        public string Type { get; }

        /// <summary>Takes over a reference, and gives the closest view of its type.</summary>
        public static Content? Adopt(IntPtr address) =>
            address == IntPtr.Zero ? null : Views.Make(new Record(new ContentHandle(address), address, isPart: false));

        /// <summary>Gives the content of a result, if it has any, or throws its error.</summary>
        public static Content? Check(NativeResult result, Report? report = null)
        {
            Content? content = Adopt(result.Content);
            if (result.Status == Status.Ok) return content;
            using (content)
            {
                Diagnostic reason = content == null ? new Diagnostic("it gave no reason") : new Diagnostic(content);
                throw new WaysideException(result.Status, reason, report);
            }
        }

        public static T Take<T>(NativeResult result) where T : Content => Views.Expect<T>(Check(result));

        /// <summary>Reads what is wanted from a result, and releases it.</summary>
        public static T Read<T>(NativeResult result, Func<Content, T> read)
        {
            using Content content = Take<Content>(result);
            return read(content);
        }

        public static byte[] Terminated(string text) => Encoding.UTF8.GetBytes(text + "\0");

        public Lease Lease() => new Lease(Owner, address);

        public Content Part(IntPtr child) => Views.Make(new Record(Owner, child, isPart: true));

        public Content Retain()
        {
            using Lease lease = Lease();
            Marshal.GetDelegateForFunctionPointer<RetainFunction>(((NativeRecord*)address)->Retain)(address);
            return Adopt(address)!;
        }
    }
}
