// The script of `hosts/pinned.txt`, for Node and for a browser.

export function dice(seed) {
  return (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * limit);
  };
}

export function playScript({ Brush, Material, Terrain }) {
  const terrain = Terrain.create({ width: 512, height: 384, solid: [120, 80, 40] });
  for (let i = 0; i < 40; i++) terrain.carve(5 + (i % 20), (37 * i) % 512, (53 * i) % 384);
  terrain.carve(Brush.explosion(64), 256, 100, { rim: { width: 4, colour: [26, 14, 10, 215] }, specks: 8 });
  terrain.fill(Brush.rectangle(60, 12).rotated(0.5), 256, 100, [170, 120, 70]);
  const edits = terrain.hash();

  terrain.setEdges({ left: true, right: true, top: true, bottom: true });
  terrain.addPresets();
  terrain.carve(90, 256, 220);
  terrain.pour(25, 230, 170, Material.SAND);
  terrain.pour(20, 290, 180, Material.WATER);
  for (let step = 0; step < 120; step++) terrain.step();
  return { edits, living: terrain.hash() };
}
