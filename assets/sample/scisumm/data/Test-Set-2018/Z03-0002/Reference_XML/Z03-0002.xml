<PAPER>
<S sid="0">Fescue: a system for ranking crossword answers</S>
<ABSTRACT>
  <S sid="1" ssid="1">We present Fescue, a system for ranking crossword answers.</S>
  <S sid="2" ssid="2">It relies on clue templates and letter patterns, and needs little labelled data.</S>
  <S sid="3" ssid="3">Its precision is 58.4% on an archive of weekend puzzles.</S>
</ABSTRACT>
<SECTION title="Introduction" number="1">
  <S sid="4" ssid="1">Many applications depend on ranking crossword answers, which is still done by hand.</S>
  <S sid="5" ssid="2">The aim of this paper is to make ranking crossword answers fully automatic.</S>
  <S sid="6" ssid="3">We assume that clue templates and letter patterns carry most of the evidence.</S>
</SECTION>
<SECTION title="Method" number="2">
  <S sid="7" ssid="1">The model scores every candidate by clue templates and letter patterns.</S>
  <S sid="8" ssid="2">We train it on an archive of weekend puzzles (see Sec.</S>
  <S sid="9" ssid="3">3), and hold out a tenth for testing.</S>
  <S sid="10" ssid="4">p ( x j y ) = a b / z q ( k )</S>
</SECTION>
<SECTION title="Results" number="3">
  <S sid="11" ssid="1">Fescue reaches 58.4% precision, well above keyword search.</S>
  <S sid="12" ssid="2">Most of the remaining errors involve puns.</S>
</SECTION>
<SECTION title="Conclusion" number="4">
  <S sid="13" ssid="1">These findings suggest that keyword search is too weak a baseline for future work.</S>
  <S sid="14" ssid="2">We plan to try other languages.</S>
</SECTION>
<SECTION title="Acknowledgements" number="5">
  <S sid="15" ssid="1">We thank the readers of an earlier draft.</S>
</SECTION>
</PAPER>
