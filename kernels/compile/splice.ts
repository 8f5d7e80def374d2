/** Builds a text from new pieces and edited stretches of a source, and remembers where each stretch came from. */
export class Splice {
  text = '';
  private readonly edits: { start: number; end: number; text: string }[] = [];
  private readonly stretches: { at: number; from: number }[] = [];

  constructor(private readonly source: string) {}

  /** Replaces a range of the source in every later `copy`. Ranges must not overlap. */
  edit(start: number, end: number, text: string): void {
    this.edits.push({ start, end, text });
  }

  write(text: string): void {
    this.text += text;
  }

  /** Appends a range of the source, with its edits. */
  copy({ start, end }: { start: number; end: number }): void {
    const inside = this.edits.filter((edit) => edit.start >= start && edit.end <= end && edit.end > start);
    let from = start;
    for (const edit of [...inside.sort((a, b) => a.start - b.start || a.end - b.end), { start: end, end, text: '' }]) {
      this.stretches.push({ at: this.text.length, from });
      this.text += this.source.slice(from, edit.start) + edit.text;
      from = edit.end;
    }
  }

  /** The index in the source of what stands at `offset` in the text. */
  origin(offset: number): number {
    const stretch = this.stretches.findLast(({ at }) => at <= offset);
    return stretch ? stretch.from + offset - stretch.at : 0;
  }
}
