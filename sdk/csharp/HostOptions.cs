// What an embedder gives a host when it makes one.
using System;
using System.Collections.Generic;

namespace Wayside
{
    public enum LogLevel { Debug, Info, Warning, Error }

    public sealed class HostOptions
    {
        public IList<string> PluginFolders { get; } = new List<string>();
        public bool UserPlugins { get; set; } = true;
        public bool BundledPlugins { get; set; } = true;

        /// <summary>A configuration in TOML, in place of the user's. An empty one gives the defaults.</summary>
        public string? Configuration { get; set; }

        /// <summary>Or the path of one.</summary>
        public string? ConfigurationFile { get; set; }

        /// <summary>A folder that plugins cannot read outside of.</summary>
        public string? Root { get; set; }

        /// <summary>The interpreter for plugins that are written in Python.</summary>
        public string? Python { get; set; }

        /// <summary>Turns <see cref="Host.LiveContent"/> on.</summary>
        public bool CountContent { get; set; }

        /// <summary>In place of the operating system's.</summary>
        public IFileSystem? Files { get; set; }

        /// <summary>
        /// Gets diagnostics and the host's own events, from any thread, one at a time. It must not call the host. What
        /// it throws is dropped.
        /// </summary>
        public Action<LogLevel, string>? Log { get; set; }

        public LogLevel LogLevel { get; set; } = LogLevel.Info;

        /// <summary>
        /// In place of the host's own threads. It gets work and a priority, and must run the work on another thread,
        /// higher priorities first if it can. If it throws, the thread pool runs the work.
        /// </summary>
        public Action<Action, double>? Executor { get; set; }

        internal Dictionary<string, object?> Settings => new Dictionary<string, object?>
        {
            ["plugin_folders"] = PluginFolders.Count > 0 ? PluginFolders : null,
            ["user_plugins"] = UserPlugins,
            ["bundled_plugins"] = BundledPlugins,
            ["configuration"] = Configuration,
            ["configuration_file"] = ConfigurationFile,
            ["root"] = Root,
            ["python"] = Python,
            ["count_content"] = CountContent,
            ["log_level"] = LogLevel.ToString().ToLowerInvariant(),
        };
    }

    /// <summary>
    /// Files of your own, such as a game's packs. Paths are absolute, with <c>/</c> separators, and match exactly: the
    /// host deals with case and archives. Several threads call at once. An exception fails the request with its text.
    /// </summary>
    public interface IFileSystem
    {
        /// <summary>
        /// Null if there is no such file or folder. An exception counts as that, and goes to the log.
        /// </summary>
        FileStatus? Status(string path);

        /// <summary>The names in a folder. That of a folder ends in a slash.</summary>
        IEnumerable<string> List(string folder);

        /// <summary>Fills all of <paramref name="into"/>.</summary>
        void Read(string path, long offset, Span<byte> into);

        /// <summary>Replaces a file whole, or throws and leaves the old one as it was. Only exports call it.</summary>
        void Write(string path, ReadOnlySpan<byte> bytes);
    }

    public readonly struct FileStatus
    {
        public FileStatus(long size = 0, long version = 0, bool isFolder = false) =>
            (Size, Version, IsFolder) = (size, version, isFolder);

        public long Size { get; }
        /// <summary>Any number that differs once a file's bytes, or a folder's names, have changed.</summary>
        public long Version { get; }
        public bool IsFolder { get; }
    }
}
