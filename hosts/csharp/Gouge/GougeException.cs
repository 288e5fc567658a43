#nullable enable
using System;

namespace Gouge
{
    /// <summary>A call was refused, and has changed nothing. The message names the cause.</summary>
    public sealed class GougeException : Exception
    {
        internal GougeException(Status status, string message) : base(message) => Status = status;

        public Status Status { get; }
    }
}
