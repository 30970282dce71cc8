// The mosaic's square: where its cells are, and how they are filled.

const FULL = 0.62;
const TINT = 0.1;
const BANDS = 6; // shades of a colour, where cells are too small to be filled to a level
const FINEST = 14; // pixels a face, below which a square is dense
const FEW = 11; // faces, which are never dense

const edgesOf = (shares) => [0, ...d3.cumsum(shares)];

/** The strong and the faint form of a colour, and those between: `filled` runs from 0 to 1. */
export function shades(pen) {
  const known = {};
  const share = (colour, filled) => TINT + filled * ((colour === "ink" ? 0.85 : FULL) - TINT);
  return (colour, filled) => (known[`${colour}${filled}`] ??= pen.mix("paper", colour, share(colour, +filled)));
}

/** `mosaic.tiles` in a box. Columns run from the left and rows from the bottom, and each column has its own rows. */
export class Square {
  constructor(tiles, x, y, side) {
    Object.assign(this, tiles, { x, y, w: side, h: side });
    this.lefts = edgesOf(tiles.widths).map((it) => x + side * it);
    this.bottoms = tiles.heights.map((shares) => edgesOf(shares).map((it) => y + side * (1 - it)));
    const rollable = (shares) => shares.filter(Boolean).length;
    const faces = Math.max(rollable(tiles.widths), ...tiles.heights.map(rollable));
    this.dense = faces > Math.max(FEW, side / FINEST);
  }

  #own(lists, column) {
    return lists[column] ?? lists[0];
  }

  #kind(column, row) {
    return this.kinds[this.cells[column * this.rows.length + row]];
  }

  /** A cell's box, chance and kind; nothing if it cannot be rolled. */
  cell(column, row) {
    const chance = this.widths[column] * this.#own(this.heights, column)[row];
    if (!chance) return undefined;
    const [x, bottoms] = [this.lefts[column], this.#own(this.bottoms, column)];
    const box = { x, y: bottoms[row + 1], w: this.lefts[column + 1] - x, h: bottoms[row] - bottoms[row + 1] };
    const faces = [this.columns[column], this.rows[row]];
    return { ...box, column, row, faces, chance, kind: this.#kind(column, row) };
  }

  columnOf(column) {
    return this.rows.map((_, row) => this.cell(column, row)).filter(Boolean);
  }

  under({ x, y }) {
    const column = d3.bisectRight(this.lefts, x) - 1;
    return this.cell(
      column,
      this.#own(this.bottoms, column).findLastIndex((it) => it >= y),
    );
  }

  /** A face may be on a die more than once, so a roll may have several cells. */
  cellsOf([first, second, total]) {
    const places = (faces, spots) => d3.range(faces.length).filter((at) => faces[at] === spots);
    const [across, up] = this.rows[0] === null ? [total, null] : [first, second];
    return d3.cross(places(this.columns, across), places(this.rows, up), (...at) => this.cell(...at)).filter(Boolean);
  }

  /** The next cell that can be rolled, going so many columns right and rows up. */
  beside({ column, row }, right, up) {
    const steps = d3.range(1, Math.max(this.columns.length, this.rows.length));
    return steps.map((step) => this.cell(column + step * right, row + step * up)).find(Boolean);
  }

  /** Returns the cells that were drawn one by one. */
  fill(pen, shade, seam) {
    if (this.dense) return this.#fillInBands(pen, shade);
    const cells = this.columns.flatMap((_, column) => this.columnOf(column));
    for (const { x, y, w, h, kind } of cells) {
      const [across, down] = [w - Math.min(seam, w / 4), h - Math.min(seam, h / 4)];
      const level = down * kind.filled;
      if (kind.filled < 1) pen.rect(x, y, across, down - level, { fill: shade(kind.ground, 0) });
      if (level) pen.rect(x, y + down - level, across, level, { fill: shade(kind.colour, 1) });
    }
    return cells;
  }

  /** A shade stands for the level, and a column's neighbours of one shade are drawn as one, on whole pixels. */
  #fillInBands(pen, shade) {
    const band = (filled) => Math.ceil(BANDS * filled) / BANDS;
    const fills = this.kinds.map((it) => shade(it.filled ? it.colour : it.ground, band(it.filled)));
    const count = this.rows.length;
    this.columns.forEach((_, column) => {
      const [left, right] = [this.lefts[column], this.lefts[column + 1]].map(Math.round);
      const bottoms = this.#own(this.bottoms, column);
      for (let [row, from] = [0, 0]; row < count && right > left; row++) {
        const fill = fills[this.cells[column * count + row]];
        if (row + 1 < count && fill === fills[this.cells[column * count + row + 1]]) continue;
        const [top, bottom] = [Math.round(bottoms[row + 1]), Math.round(bottoms[from])];
        if (bottom > top) pen.rect(left, top, right - left, bottom - top, { fill });
        from = row + 1;
      }
    });
    return [];
  }
}
