#nullable enable
using System;
using System.Buffers;
using System.Runtime.InteropServices;
using System.Threading;

namespace Gouge
{
    /// <summary>Something that the C library holds. Dispose of it when you are done, or the collector will in time.</summary>
    public abstract unsafe class Handle : IDisposable
    {
        private IntPtr address;

        private protected Handle(void* address) => this.address = (IntPtr)address;

        ~Handle() => Release();

        internal delegate Status Fill<T>(T* items, nuint capacity, nuint* count) where T : unmanaged;

        private protected void* Address =>
            address != IntPtr.Zero ? (void*)address : throw new ObjectDisposedException(GetType().Name);

        public void Dispose()
        {
            Release();
            GC.SuppressFinalize(this);
        }

        /// <summary>Throws if a call failed. Naming the handles that it used keeps them from being collected during it.</summary>
        internal static void Check(Status status, Handle? first = null, Handle? second = null)
        {
            GC.KeepAlive(first);
            GC.KeepAlive(second);
            if (status != Status.Ok)
            {
                throw new GougeException(status, Text(Native.gougeGetMessage()));
            }
        }

        internal static string Text(byte* utf8) => Marshal.PtrToStringUTF8((IntPtr)utf8) ?? "";

        /// <summary>Lends a call a buffer, and a larger one if that was too short.</summary>
        internal T[] Collect<T>(Fill<T> fill, Handle? other = null, int guess = 256) where T : unmanaged
        {
            T[] lent = ArrayPool<T>.Shared.Rent(guess);
            try
            {
                nuint count = 0;
                Status status;
                fixed (T* items = lent)
                {
                    status = fill(items, (nuint)lent.Length, &count);
                }
                if (status == Status.ShortBuffer && count > (nuint)lent.Length)
                {
                    return Collect(fill, other, checked((int)count));
                }
                Check(status, this, other);
                return lent.AsSpan(0, (int)count).ToArray();
            }
            finally
            {
                ArrayPool<T>.Shared.Return(lent);
            }
        }

        private protected abstract void Destroy(void* held);

        private void Release() => Destroy((void*)Interlocked.Exchange(ref address, IntPtr.Zero));
    }
}
