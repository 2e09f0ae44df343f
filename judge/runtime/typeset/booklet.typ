// Lays out booklet.json, which typeset/pdf.cpp writes. A node is an element of HTML, with its
// attributes as keys; text has the tag "".

#import "mathml.typ": formula

#let booklet = json("booklet.json")
// The pixels of a statement are such that 620 make a line.
#let line-width = 16.6cm
#let pixel = line-width / 620
#let rule = 0.5pt + luma(110)
#let serif = ("Libertinus Serif", "Noto Serif CJK KR", "NanumMyeongjo")
#let mono = ("DejaVu Sans Mono", "NanumGothicCoding")

#let get(node, key) = node.at(key, default: "")
#let is-a(node, class) = class in get(node, "class").split(" ")
#let is-heading(node) = node.tag in ("h1", "h2", "h3", "h4", "h5", "h6")
#let side-of(node) = if is-a(node, "centre") { center } else if is-a(node, "right") { right } else { left }
#let length-of(value) = {
  if value.ends-with("%") { float(value.slice(0, -1)) * 1% } else { float(value) * pixel }
}
#let find(node, tag) = {
  if node.tag == tag { (node,) } else { node.children.map(child => find(child, tag)).sum(default: ()) }
}
#let has-formula(node) = "formula" in node or node.children.any(has-formula)

#let picture(node) = {
  if "width" in node {
    let width = length-of(node.width)
    return box(image(node.file, width: if type(width) == ratio { width } else { calc.min(width, line-width) }))
  }
  context {
    let size = measure(image(node.file))
    let factor = if "height" in node { length-of(node.height) / size.height } else {
      float(node.at("data-scale", default: 1))
    }
    factor = calc.min(factor, line-width / size.width, 21cm / size.height)
    box(image(node.file, width: size.width * factor))
  }
}

// A line that is too long for the page goes on after an arrow, so that it does not pass for two.
#let listing(lines) = {
  set par(justify: false, leading: 0.5em)
  show "↪": set text(fill: luma(120))
  let folded = lines.trim("\n", at: end).replace(regex(".{84,}"), line => {
    line.text.matches(regex(".{1,80}$|.{40,79} |.{80}")).map(part => part.text).join("\n↪ ")
  })
  raw(folded, block: true, tab-size: 4)
}
#let framed(body, width: 100%) = block(width: width, stroke: rule, inset: 6pt, spacing: 4pt, align(left, body))
#let small-title(body) = text(size: 10pt, weight: "bold", body)

#let sample(node) = {
  let titles = node.children.map(part => small-title(part.children.at(0).children.at(0).text))
  let texts = node.children.map(part => part.children.at(1).text)
  let is-long = texts.any(lines => lines.split("\n").len() > 25 or lines.len() > 1500)
  block(breakable: is-long, above: 1.2em, below: 1.2em, if is-a(node, "wide") {
    for (title, lines) in titles.zip(texts) {
      block(sticky: true, above: 8pt, below: 5pt, title)
      framed(listing(lines))
    }
  } else {
    grid(
      columns: (1fr, 1fr),
      column-gutter: 8pt,
      grid.header(..titles.map(title => pad(bottom: 5pt, title))),
      ..texts.map(lines => grid.cell(stroke: rule, inset: 6pt, listing(lines))),
    )
  })
}

#let conversation(node) = block(above: 1.2em, below: 1.2em, breakable: node.children.len() > 12, {
  let titles = node.children.first().children.map(part => small-title(part.children.first().text))
  block(sticky: true, below: 5pt, titles.join(h(1fr)))
  for turn in node.children.slice(1) {
    if is-a(turn, "pause") { line(length: 100%, stroke: (dash: "dashed", thickness: 0.5pt)) } else {
      align(if is-a(turn, "read") { left } else { right }, framed(width: 55%, listing(turn.text)))
    }
  }
})

#let tabular(node, render) = {
  let rows = find(node, "tr").map(row => row.children)
  let span(cell) = int(cell.at("colspan", default: 1))
  let widths = rows.map(row => row.map(span).sum(default: 0))
  let columns = calc.max(1, ..widths)
  set par(justify: false)
  block(breakable: rows.len() > 15, table(
    columns: columns,
    stroke: rule,
    inset: (x: 7pt, y: 5pt),
    ..rows.zip(widths).map(((row, width)) => {
      row.map(cell => table.cell(colspan: span(cell), align: side-of(cell), render(cell)))
      ([],) * (columns - width)
    }).flatten(),
  ))
}

// Typst lets no text flow around a picture, so as many paragraphs as fill its height stand beside it.
#let beside-illustration(node, following, render, render-all) = context {
  let widths = find(node, "img").map(it => get(it, "width")) + (get(node, "data-width"),)
  let given = widths.rev().find(width => width != "" and not width.ends-with("%"))
  let width = calc.min(if given == none { 5cm } else { length-of(given) }, 0.55 * line-width)
  let figure = block(width: width, align(center, render-all(node.children)))
  let rest = line-width - width - 12pt
  let height = measure(figure).height
  let misfit(count) = calc.abs(measure(block(width: rest, render-all(following.slice(0, count)))).height - height)
  let count = 0
  while (count < following.len() and following.at(count).tag in ("p", "ul", "ol", "span")
    and (count == 0 or misfit(count + 1) <= misfit(count))) {
    count += 1
  }
  grid(columns: (rest, width), column-gutter: 12pt, render-all(following.slice(0, count)), figure)
  render-all(following.slice(count))
}

#let render(node, scope: "") = {
  let one(child) = render(child, scope: scope)
  let all(nodes) = render((tag: "all", children: nodes), scope: scope)
  let tag = node.tag
  if tag == "" { return node.text.replace(regex("[ \n]+"), " ") }
  if "formula" in node { return formula(booklet.formulas.at(node.formula), is-a(node, "displayed")) }
  if is-a(node, "sample") { return sample(node) }
  if is-a(node, "conversation") { return conversation(node) }
  if tag == "img" { return picture(node) }
  if tag == "table" { return tabular(node, one) }
  if tag == "pre" and not has-formula(node) {
    return block(width: 100%, fill: luma(245), inset: 6pt, align(left, listing(node.text)))
  }
  if tag == "pre" {
    let parts = node.children.map(child => if child.tag == "code" { child.children } else { child }).flatten()
    if parts.last().tag == "" { parts.last().text = parts.last().text.trim("\n", at: end) }
    set par(justify: false)
    return block(width: 100%, fill: luma(245), inset: 6pt, parts.map(part => {
      if part.tag == "" { raw(part.text) } else { one(part) }
    }).join())
  }
  if tag in ("ul", "ol") {
    let items = node.children.map(one)
    return if tag == "ul" { list(..items) } else { enum(start: int(node.at("start", default: 1)), ..items) }
  }

  let body = []
  for (index, child) in node.children.enumerate() {
    if is-a(child, "illustration") {
      body += beside-illustration(child, node.children.slice(index + 1), one, all)
      break
    }
    body += one(child)
  }
  let href = get(node, "href")
  if "id" in node { [#metadata(none)#label(scope + node.id)] }
  else if is-heading(node) { heading(level: if tag in ("h1", "h2") { 2 } else { 3 }, outlined: false, body) }
  else if is-a(node, "caption") {
    set par(justify: false)
    block(width: 100%, above: 0.7em, align(center, text(size: 9pt, body)))
  } else if is-a(node, "beside") { box(width: length-of(node.data-width) - 4pt, inset: (x: 2pt), body) }
  else if tag in ("p", "div") and side-of(node) != left {
    block(width: 100%, breakable: find(node, "img").len() != 1, align(side-of(node), body))
  } else if tag == "p" and node.children.map(child => child.tag) == ("img",) {
    block(width: 100%, align(center, body))
  } else if tag in ("p", "div") { parbreak() + body + parbreak() }
  else if tag == "blockquote" { pad(x: 1.5em, body) }
  else if tag in ("b", "th") { strong(body) }
  else if tag == "i" { text(style: "italic", body) }
  else if tag == "u" { underline(body) }
  else if tag == "del" { strike(body) }
  else if tag == "sup" { super(typographic: false, body) }
  else if tag == "sub" { sub(typographic: false, body) }
  else if tag == "small" { text(size: 0.85em, body) }
  else if tag == "code" {
    text(font: mono, size: 0.84em, ligatures: false, node.children.map(child => {
      if child.tag == "" { child.text } else { one(child) }
    }).join())
  } else if tag == "br" { linebreak() }
  else if tag == "hr" { line(length: 100%, stroke: rule) }
  else if tag == "a" and href.starts-with("#") {
    let target = label(scope + href.slice(1))
    context { let found = query(target); if found == () { body } else { link(found.last().location(), body) } }
  } else if tag == "a" and not is-a(node, "file") { link(href, text(fill: rgb("#1a4f9c"), body)) }
  else { body }
}

#let facts(pairs) = pairs.map(((name, value)) => box[#name: #strong(value)]).join([#h(1.2em) ])

#let is-booklet = booklet.title != ""
#let first = booklet.sheets.first()
#set document(title: if is-booklet { booklet.title } else { first.title }, date: none)
#set page(paper: booklet.paper, margin: (x: 2.2cm, top: 2.4cm, bottom: 2.2cm))
// A hyphen at the end of a line could pass for part of what is to be printed.
#set text(font: serif, size: 11pt, lang: first.language, hyphenate: false)
#set par(justify: true, spacing: 1.1em)
#set list(indent: 0.8em, spacing: 0.7em, tight: false)
#set enum(indent: 0.8em, spacing: 0.7em, tight: false)
#show raw: set text(font: mono, size: 9pt)
#show math.equation: set text(font: ("New Computer Modern Math",) + serif)
#show heading: set par(justify: false)
#show heading.where(level: 1): set text(size: 19pt)
#show heading.where(level: 2): set text(size: 13pt)
#show heading: set block(above: 1.25em, below: 0.7em)
// Korean breaks its lines between words.
#show regex("[가-힣]{2,12}"): box

#if is-booklet {
  set align(center)
  set par(justify: false)
  v(1fr)
  text(size: 28pt, weight: "bold", booklet.title)
  if booklet.facts != () { block(above: 2em, text(size: 12pt, facts(booklet.facts))) }
  v(1.5cm)
  table(
    columns: 5,
    align: (left, left, right, right, right),
    stroke: (_, row) => (bottom: if row == 0 { 1pt } else { rule }),
    inset: (x: 9pt, y: 7pt),
    table.header(table.cell(colspan: 2, strong(booklet.problem)), ..first.facts.slice(0, 2).map(fact => strong(fact.first())), []),
    ..booklet.sheets.enumerate().map(((index, sheet)) => {
      let target = label("problem-" + str(index))
      (strong(sheet.label), link(target, sheet.title), ..sheet.facts.slice(0, 2).map(fact => fact.last()))
      (context locate(target).page(),)
    }).flatten(),
  )
  v(2fr)
}

#for (index, sheet) in booklet.sheets.enumerate() {
  set text(lang: sheet.language)
  let anchor = label("problem-" + str(index))
  let header = if is-booklet {
    text(size: 9pt, fill: luma(80))[#booklet.title #h(1fr) #sheet.heading]
  }
  if sheet.pages > 0 {
    for number in range(1, sheet.pages + 1) {
      page(margin: 0pt, {
        if number == 1 { place(hide[#heading(sheet.heading)#anchor]) }
        place(top + center, dy: 0.5cm, block(width: line-width, header))
        place(image(sheet.pdf, page: number, width: 100%, height: 100%, fit: "contain"))
      })
    }
    continue
  }
  page(header: header, footer: align(center, text(size: 9pt, context here().page())), {
    [#heading(sheet.heading)#anchor]
    block(width: 100%, stroke: (bottom: rule), inset: (bottom: 7pt), below: 1.2em, {
      set par(justify: false)
      text(size: 10pt, facts(sheet.facts))
    })
    render((tag: "all", children: sheet.body), scope: str(index))
    if sheet.credits != () { block(above: 2em, text(size: 9pt, fill: luma(80), facts(sheet.credits))) }
  })
}
