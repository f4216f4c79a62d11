<PAPER>
<S sid="0">Quillon: a system for resolving pronouns in recipes</S>
<ABSTRACT>
  <S sid="1" ssid="1">We present Quillon, a system for resolving pronouns in recipes.</S>
  <S sid="2" ssid="2">It relies on a stack of recently mentioned ingredients, and needs little labelled data.</S>
  <S sid="3" ssid="3">Its recall is 78.2% on a set of 900 cookery texts.</S>
</ABSTRACT>
<SECTION title="Introduction" number="1">
  <S sid="4" ssid="1">Many applications depend on resolving pronouns in recipes, which is still done by hand.</S>
  <S sid="5" ssid="2">The aim of this paper is to make resolving pronouns in recipes fully automatic.</S>
  <S sid="6" ssid="3">We assume that a stack of recently mentioned ingredients carry most of the evidence.</S>
</SECTION>
<SECTION title="Method" number="2">
  <S sid="7" ssid="1">The model scores every candidate by a stack of recently mentioned ingredients.</S>
  <S sid="8" ssid="2">We train it on a set of 900 cookery texts (see Sec.</S>
  <S sid="9" ssid="3">3), and hold out a tenth for testing.</S>
  <S sid="10" ssid="4">p ( x j y ) = a b / z q ( k )</S>
</SECTION>
<SECTION title="Results" number="3">
  <S sid="11" ssid="1">Quillon reaches 78.2% recall, well above the nearest noun.</S>
  <S sid="12" ssid="2">Most of the remaining errors involve plural pronouns.</S>
</SECTION>
<SECTION title="Conclusion" number="4">
  <S sid="13" ssid="1">These findings suggest that the nearest noun is too weak a baseline for future work.</S>
  <S sid="14" ssid="2">We plan to try other languages.</S>
</SECTION>
<SECTION title="Acknowledgements" number="5">
  <S sid="15" ssid="1">We thank the readers of an earlier draft.</S>
</SECTION>
</PAPER>
