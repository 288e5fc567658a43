#nullable enable
using System;

namespace Gouge
{
    public sealed unsafe partial class PixelTerrain
    {
        /// <summary>It depends on the content alone, and is the same on every machine.</summary>
        public ulong Hash()
        {
            ulong hash;
            Check(Native.gougeTerrain_GetHash(Raw, &hash), this);
            return hash;
        }

        /// <summary>A cheap copy, which shares every tile until one side changes it.</summary>
        public PixelTerrain Snapshot()
        {
            NativeTerrain* made;
            Check(Native.gougeTerrain_CreateSnapshot(Raw, &made), this);
            return new PixelTerrain(made);
        }

        public void Restore(PixelTerrain snapshot) =>
            Check(Native.gougeTerrain_Restore(Raw, snapshot.Raw), this, snapshot);

        /// <summary>A whole save for <see cref="Decode"/>, or only what differs from a level as it was loaded.</summary>
        public byte[] Save(PixelTerrain? level = null) => Collect<byte>(
            (items, capacity, count) => Native.gougeTerrain_Save(Raw, level == null ? null : level.Raw, items, capacity, count), level, guess: 1 << 20);

        /// <summary>Takes a save. For a difference, give the level as it was loaded, unless this still is.</summary>
        public void Resume(ReadOnlySpan<byte> save, PixelTerrain? level = null)
        {
            NativeTerrain* loaded = level == null ? null : level.Raw;
            fixed (byte* bytes = save)
            {
                Check(Native.gougeTerrain_Resume(Raw, loaded, bytes, (nuint)save.Length), this, level);
            }
        }

        /// <summary>A cursor that has seen everything so far, for a peer that is up to date.</summary>
        public ChangeCursor CreateCursor()
        {
            NativeCursor* made;
            Check(Native.gougeTerrain_CreateCursor(Raw, &made), this);
            return new ChangeCursor(made);
        }

        /// <summary>What a peer lacks since its cursor.</summary>
        public byte[] TakeDelta(ChangeCursor cursor) => Collect<byte>(
            (items, capacity, count) => Native.gougeTerrain_GetDelta(Raw, cursor.Raw, items, capacity, count), cursor, guess: 1 << 16);

        public void ApplyDelta(ReadOnlySpan<byte> delta)
        {
            fixed (byte* bytes = delta)
            {
                Check(Native.gougeTerrain_ApplyDelta(Raw, bytes, (nuint)delta.Length), this);
            }
        }

        /// <summary>What to read again. If the cursor had not seen this level, all that these leave out is untouched.</summary>
        public Rect[] Changes(ChangeCursor cursor, out bool isWhole)
        {
            bool* whole = stackalloc bool[1];
            Rect[] rects = Collect<Rect>(
                (items, capacity, count) => Native.gougeTerrain_GetChanges(Raw, cursor.Raw, items, capacity, count, whole), cursor);
            isWhole = *whole;
            return rects;
        }
    }
}
