// Sets the MathML that KaTeX writes as Typst's maths.

#let alphabets = (
  normal: math.upright,
  italic: math.italic,
  bold: it => math.bold(math.upright(it)),
  bold-italic: math.bold,
  double-struck: math.bb,
  script: math.cal,
  fraktur: math.frak,
  sans-serif: it => math.sans(math.upright(it)),
  monospace: math.mono,
)
#let faces = (
  italic: (style: "italic"),
  bold: (weight: "bold"),
  bold-italic: (weight: "bold", style: "italic"),
  monospace: (font: "DejaVu Sans Mono", size: 0.85em),
)
#let accents = (
  "^": "\u{302}", "~": "\u{303}", "ˉ": "\u{304}", "˘": "\u{306}", "˙": "\u{307}", "¨": "\u{308}",
  "ˇ": "\u{30c}", "ˊ": "\u{301}", "ˋ": "\u{300}", "˚": "\u{30a}", "→": "\u{20d7}", "←": "\u{20d6}",
  "↔": "\u{20e1}", "⃗": "\u{20d7}",
)
#let colours = (
  red: rgb("#f00"), green: rgb("#080"), blue: rgb("#00f"), gray: gray, orange: orange,
  purple: purple, white: white,
)

#let elements(node) = node.children.filter(child => type(child) == dictionary)
#let text-of(node) = if type(node) == str { node } else { node.children.map(text-of).sum(default: "") }
#let ems(value) = {
  let found = value.match(regex("^(-?[0-9.]+)em$"))
  if found == none { 0em } else { float(found.captures.first()) * 1em }
}

// A symbol gets the spacing of its class, and a string does not.
#let token(node) = {
  let (word, variant) = (text-of(node), node.attrs.at("mathvariant", default: ""))
  if word in ("", "\u{2061}") { return [] }
  if node.tag == "mtext" {
    return text(font: "Libertinus Serif", ..faces.at(variant, default: (:)), math.upright(word))
  }
  let body = if word.clusters().len() == 1 { [#symbol(word)] } else { [#word] }
  body = alphabets.at(variant, default: it => it)(body)
  if node.tag != "mn" and word.clusters().len() > 1 and variant in ("", "normal") {
    return math.op(word)
  }
  if "minsize" in node.attrs { return math.stretch(body, size: ems(node.attrs.minsize)) }
  // Braces, as in 1{,}000, and a bar, as in |S|, take no space.
  let is-plain = node.tag == "mi" or node.attrs.at("lspace", default: "") == "0em"
  if is-plain { math.class("normal", body) } else { body }
}

#let convert(node) = {
  if node.tag in ("mi", "mn", "mtext") or (node.tag == "mo" and elements(node) == ()) {
    return token(node)
  }
  if node.tag == "annotation" { return [] }
  let (attrs, nodes) = (node.attrs, elements(node))
  let has(key, value) = attrs.at(key, default: "") == value
  if node.tag == "mtable" {
    let rows = nodes.map(row => elements(row).map(convert))
    if rows == () { return [] }
    if attrs.at("columnalign", default: "").starts-with("right") {
      return math.vec(delim: none, gap: 0.5em, ..rows.map(row => row.join($&$.body)))
    }
    let side = if attrs.at("columnalign", default: "").starts-with("left") { left } else { center }
    return math.mat(delim: none, align: side, row-gap: 0.4em, column-gap: 0.9em, ..rows)
  }
  let parts = nodes.map(convert)
  let all = parts.sum(default: [])
  let mark = if nodes.len() > 1 { text-of(nodes.at(1)) } else { "" }
  if node.tag == "msub" { math.attach(math.scripts(parts.at(0)), b: parts.at(1)) }
  else if node.tag == "msup" { math.attach(math.scripts(parts.at(0)), t: parts.at(1)) }
  else if node.tag == "msubsup" { math.attach(math.scripts(parts.at(0)), b: parts.at(1), t: parts.at(2)) }
  else if node.tag == "munderover" { math.attach(math.limits(parts.at(0)), b: parts.at(1), t: parts.at(2)) }
  else if node.tag == "mover" {
    if mark == "‾" { math.overline(parts.at(0)) }
    else if mark == "⏞" { math.overbrace(parts.at(0)) }
    else if has("accent", "true") and mark in accents { math.accent(parts.at(0), accents.at(mark)) }
    else { math.attach(math.limits(parts.at(0)), t: parts.at(1)) }
  } else if node.tag == "munder" {
    if mark == "‾" { math.underline(parts.at(0)) }
    else if mark == "⏟" { math.underbrace(parts.at(0)) }
    else { math.attach(math.limits(parts.at(0)), b: parts.at(1)) }
  } else if node.tag == "mfrac" {
    if has("linethickness", "0px") { math.vec(delim: none, ..parts) } else { math.frac(..parts) }
  } else if node.tag == "msqrt" { math.sqrt(all) }
  else if node.tag == "mroot" { math.root(parts.at(1), parts.at(0)) }
  else if node.tag == "mphantom" { hide(all) }
  else if node.tag == "menclose" {
    if has("notation", "box") { box(stroke: 0.5pt, inset: 3pt, baseline: 3pt, $all$) } else { math.cancel(all) }
  } else if node.tag == "mspace" {
    if has("linebreak", "newline") { linebreak() } else { h(ems(attrs.at("width", default: ""))) }
  } else if nodes.any(child => child.attrs.at("fence", default: "") == "true") { math.lr(all) }
  else if has("displaystyle", "true") { math.display(all) }
  else if attrs.at("mathcolor", default: "") in colours { text(fill: colours.at(attrs.mathcolor), all) }
  else if node.tag == "mo" { math.class("relation", all) }
  else { all }
}

#let formula(mathml, is-displayed) = math.equation(
  block: is-displayed,
  convert(xml(bytes(mathml)).first()),
)
