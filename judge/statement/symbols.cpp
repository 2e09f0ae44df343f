#include "statement/symbols.hpp"

#include <map>
#include <string>

#include "base/text.hpp"

namespace judge::markup {
namespace {

using SymbolTable = std::map<std::string, std::string, std::less<>>;

/// Each word is NAME=TEXT, or NAME alone if that is its text.
SymbolTable symbol_table(std::string_view words) {
  SymbolTable table;
  for (const std::string& word : split(words, ' ')) {
    const std::size_t sign = word.find('=', 1);
    table[word.substr(0, sign)] = sign == std::string::npos ? word : word.substr(sign + 1);
  }
  return table;
}

const std::map<TexSymbol::Role, SymbolTable>& symbols_by_role() {
  using Role = TexSymbol::Role;
  static const std::map<Role, SymbolTable> tables{
      {Role::kRelation,
       symbol_table("le=≤ leq=≤ leqq=≤ leqslant=≤ ge=≥ geq=≥ geqq=≥ geqslant=≥ lt=< gt=> ne=≠ "
                    "neq=≠ ll=≪ gg=≫ approx=≈ sim=∼ simeq=≃ cong=≅ equiv=≡ propto=∝ in=∈ notin=∉ "
                    "ni=∋ subset=⊂ subseteq=⊆ subsetneq=⊊ supset=⊃ supseteq=⊇ mid=∣ nmid=∤ "
                    "parallel=∥ perp=⊥ prec=≺ preceq=⪯ succ=≻ succeq=⪰ to=→ rightarrow=→ gets=← "
                    "leftarrow=← leftrightarrow=↔ longrightarrow=⟶ longleftarrow=⟵ Rightarrow=⇒ "
                    "Leftarrow=⇐ Leftrightarrow=⇔ implies=⇒ iff=⇔ mapsto=↦ uparrow=↑ downarrow=↓ "
                    "coloneqq=≔ bmod=mod mod")},
      {Role::kOperator,
       symbol_table("times=× cdot=· div=÷ pm=± mp=∓ ast=∗ star=⋆ circ=∘ bullet=• oplus=⊕ ominus=⊖ "
                    "otimes=⊗ odot=⊙ cup=∪ cap=∩ setminus=∖ land=∧ wedge=∧ lor=∨ vee=∨ And=&")},
      {Role::kFunction,
       symbol_table("min max log lg ln exp gcd lcm deg det dim ker arg sin cos tan cot arcsin "
                    "arccos arctan lim sup inf Pr sum=∑ prod=∏ int=∫ bigcup=⋃ bigcap=⋂ "
                    "bigoplus=⨁ bigwedge=⋀ bigvee=⋁")},
      {Role::kOpening,
       symbol_table("{ lbrace={ lbrack=[ langle=⟨ lfloor=⌊ lceil=⌈ lvert=| lVert=‖ neg=¬ lnot=¬")},
      {Role::kOrdinary,
       symbol_table(
           "} % & # $ _ |=‖ rbrace=} rbrack=] rangle=⟩ rfloor=⌋ rceil=⌉ rvert=| rVert=‖ vert=| "
           "Vert=‖ ldots=… dots=… dotsc=… dotsb=⋯ cdots=⋯ vdots=⋮ ddots=⋱ infty=∞ emptyset=∅ "
           "varnothing=∅ forall=∀ exists=∃ partial=∂ nabla=∇ ell=ℓ prime=′ angle=∠ triangle=△ "
           "square=□ top=⊤ bot=⊥ dagger=† checkmark=✓ degree=° colon=:\u2009 backslash=\\ "
           "alpha=α beta=β gamma=γ delta=δ epsilon=ϵ varepsilon=ε zeta=ζ eta=η theta=θ iota=ι "
           "kappa=κ lambda=λ mu=μ nu=ν xi=ξ pi=π rho=ρ sigma=σ tau=τ upsilon=υ phi=ϕ varphi=φ "
           "chi=χ psi=ψ omega=ω Gamma=Γ Delta=Δ Theta=Θ Lambda=Λ Xi=Ξ Pi=Π Sigma=Σ Phi=Φ Psi=Ψ "
           "Omega=Ω ,=\u202f thinspace=\u202f :=\u2005 ;=\u2005 enspace=\u2002 quad=\u2003 "
           "qquad=\u2003\u2003 aa=å AA=Å ae=æ AE=Æ oe=œ OE=Œ o=ø O=Ø ss=ß l=ł L=Ł i S=§ P=¶ "
           "pounds=£ euro=€ copyright=© textcopyright=© textregistered=® texttrademark=™ "
           "textdegree=° textbackslash=\\ textasciitilde=~ textasciicircum=^ textunderscore=_ "
           "textless=< textgreater=> textbar=| textdollar=$ textendash=– textemdash=— "
           "textquotesingle=' textquotedbl=\" textvisiblespace=␣ textellipsis=… TeX LaTeX")}};
  return tables;
}

}  // namespace

std::optional<TexSymbol> tex_symbol(std::string_view command) {
  if (command == " ") return TexSymbol{" "};
  for (const auto& [role, table] : symbols_by_role())
    if (const auto found = table.find(command); found != table.end())
      return TexSymbol{found->second, role};
  return std::nullopt;
}

TexSymbol maths_symbol(std::string_view character) {
  using Role = TexSymbol::Role;
  if (character == "-") return {"−", Role::kOperator};
  if (character == "'") return {"′"};
  if (character == "~") return {"\u00a0"};
  if (is_one_of(character, "+ * × ·")) return {character, Role::kOperator};
  if (is_one_of(character, "= < > ≤ ≥ ≠")) return {character, Role::kRelation};
  return {character, is_one_of(character, "( [ , ; :") ? Role::kOpening : Role::kOrdinary};
}

std::string_view tex_accent(std::string_view command) {
  static const SymbolTable accents = symbol_table(
      "`=\u0300 '=\u0301 ^=\u0302 hat=\u0302 widehat=\u0302 ~=\u0303 tilde=\u0303 "
      "widetilde=\u0303 ==\u0304 bar=\u0304 u=\u0306 .=\u0307 dot=\u0307 \"=\u0308 ddot=\u0308 "
      "r=\u030a H=\u030b v=\u030c c=\u0327 k=\u0328 vec=\u20d7");
  const auto found = accents.find(command);
  return found == accents.end() ? std::string_view() : found->second;
}

std::string_view double_struck(std::string_view letter) {
  static const SymbolTable letters = symbol_table("C=ℂ F=𝔽 H=ℍ N=ℕ P=ℙ Q=ℚ R=ℝ Z=ℤ");
  const auto found = letters.find(letter);
  return found == letters.end() ? letter : found->second;
}

}  // namespace judge::markup
