using System;

namespace Ninecell
{
    public enum ErrorCode
    {
        InvalidArgument = 1,
        OutOfRange,
        UnknownId,
        DuplicateId,
        OutOfMemory,
        Unsupported,
        FileError,
    }

    /// <summary>A call that the library refused. It changed nothing in the index.</summary>
    public sealed class NinecellException : Exception
    {
        public ErrorCode Code { get; }
        /// <summary>The row of a batch that was at fault, if one was.</summary>
        public int? Row { get; }

        internal NinecellException(ErrorCode code, int? row, string reason)
            : base(row == null ? reason : $"row {row}: {reason}")
        {
            Code = code;
            Row = row;
        }
    }
}
