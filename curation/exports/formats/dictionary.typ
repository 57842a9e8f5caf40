// The layout of the printed dictionary. Everything in `book` is shown as a string, so none of it is read as markup.
#let book = json(bytes(sys.inputs.book))
#let accent = rgb("#0b3f3c")
#let quiet = luma(85)

// Each letter takes the first of these that is installed and has it, or else any font that has. The first two stack
// accents best; Libertinus, which comes with Typst, has the IPA too.
#let fonts = (
  "Charis SIL", "Noto Serif", "Libertinus Serif", "Noto Naskh Arabic", "Noto Serif Devanagari",
  "Noto Sans Devanagari", "Times New Roman", "Nirmala UI", "DejaVu Sans Mono",
)
#set document(title: book.title, author: book.author)
// A fixed top edge keeps lines evenly spaced whichever fonts they mix.
#set text(font: fonts, size: 9.5pt, top-edge: 0.72em, hyphenate: false)
#set page(paper: "a4", margin: (x: 20mm, top: 25mm, bottom: 22mm))

#let caution = book.warnings.join(" ")
#let tick = text(fill: accent, font: "DejaVu Sans Mono", "✓")

#page(margin: 30mm, align(center, {
  v(2fr)
  text(13pt, fill: quiet, tracking: 0.25em, upper(book.kind))
  v(6mm)
  text(34pt, fill: accent, weight: "bold", book.languages.at(0))
  v(-4mm)
  line(length: 22mm, stroke: 0.8pt + accent)
  v(-1mm)
  text(24pt, fill: accent, book.languages.at(1))
  v(8mm)
  text(12pt, style: "italic", book.size)
  if caution != none { block(above: 12mm, inset: 4mm, stroke: 0.6pt, text(12pt, weight: "bold", caution)) }
  v(3fr)
  text(12pt, book.author)
  parbreak()
  text(fill: quiet, book.date)
}))

#page(margin: 30mm, {
  set text(11pt)
  show heading: set text(13pt, fill: accent)
  show heading: set block(above: 9mm, below: 4mm)
  for (title, paragraphs) in book.about.filter(section => section.at(1).len() > 0) {
    heading(title)
    for paragraph in paragraphs { par(paragraph) }
  }
  heading(book.key.at(0))
  let cells = book.key.at(1).map(((mark, meaning)) => (if mark == "✓" { tick } else { mark }, meaning))
  grid(columns: (9mm, 1fr), row-gutter: 3mm, ..cells.flatten())
})

// Keeps a piece from changing places with its neighbours where scripts run both ways.
#let apart(piece) = if book.bidirectional { "\u{2068}" + piece + "\u{2069}" } else { piece }

#let gloss(item) = {
  apart(item.word)
  if item.accepted { "\u{202f}" + tick }
  if item.marks != "" { super(typographic: false, apart(item.marks)) }
  if item.remarks.len() > 0 { text(0.85em, fill: quiet, " (" + item.remarks.map(apart).join(", ") + ")") }
}

#let entry(item, anchor) = par({
  [#metadata(item.word)#anchor]
  text(weight: "bold", apart(item.word))
  if item.number > 0 { sub(str(item.number)) }
  for (index, sense) in item.senses.enumerate() {
    "\u{2002}"
    if item.senses.len() > 1 { text(weight: "bold", fill: accent, str(index + 1) + "\u{a0}") }
    if sense.grammar != "" { text(style: "italic", fill: quiet, apart(sense.grammar) + " ") }
    if sense.note != "" { text(fill: quiet, "(" + apart(sense.note) + ") ") }
    sense.glosses.map(gloss).join("; ")
    for (example, translation) in sense.examples {
      text(fill: accent, " •\u{a0}") + text(style: "italic", apart(example))
      if translation != "" { " ‘" + apart(translation) + "’" }
    }
  }
})

// Bisection, because a book has too many entries for each page to look at them all.
#let first-from(anchors, page) = {
  let (low, high) = (0, anchors.len())
  while low < high {
    let middle = calc.quo(low + high, 2)
    if anchors.at(middle).location().page() < page { low = middle + 1 } else { high = middle }
  }
  low
}

#let running-head(anchor) = context {
  let anchors = query(anchor)
  let (first, after) = (first-from(anchors, here().page()), first-from(anchors, here().page() + 1))
  if after > 0 {
    let word(index) = text(weight: "bold", anchors.at(calc.min(index, after - 1)).value)
    grid(columns: (1fr, auto, 1fr), align: (start, center, end), column-gutter: 5mm,
      word(first), counter(page).display(), word(after))
    v(1mm)
    line(length: 100%, stroke: 0.4pt + accent)
  }
}

#counter(page).update(1)
#set columns(gutter: 8mm)
#set par(hanging-indent: 1.1em, leading: 0.55em, spacing: 0.72em)
#show heading: set text(fill: accent)
#show heading.where(level: 1): set text(20pt)
#show heading.where(level: 2): it => block(above: 6mm, below: 3mm, sticky: true, grid(
  columns: (auto, 1fr), column-gutter: 3mm, align: horizon,
  text(16pt, it.body), line(length: 100%, stroke: 0.4pt + luma(170)),
))

#for (number, part) in book.parts.enumerate().filter(((_, part)) => part.sections.len() > 0) {
  let anchor = label("part-" + str(number))
  set text(lang: part.language, dir: if part.rtl { rtl } else { ltr })
  page(columns: 2, header: running-head(anchor), footer: align(center, text(8pt, fill: quiet, dir: ltr, [#caution])), {
    place(top + center, scope: "parent", float: true, clearance: 7mm, {
      set text(dir: ltr)
      v(4mm)
      heading(apart(book.languages.at(number)) + " – " + apart(book.languages.at(1 - number)))
      if part.subtitle != "" { v(1mm) + text(12pt, style: "italic", fill: quiet, part.subtitle) }
    })
    for (letter, items) in part.sections {
      heading(level: 2, letter)
      for item in items { entry(item, anchor) }
    }
  })
}
