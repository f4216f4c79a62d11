<PAPER>
<S sid="0">Marram: a system for detecting irony in reviews</S>
<ABSTRACT>
  <S sid="1" ssid="1">We present Marram, a system for detecting irony in reviews.</S>
  <S sid="2" ssid="2">It relies on the contrast between star ratings and adjectives, and needs little labelled data.</S>
  <S sid="3" ssid="3">Its F-score is 66.3% on reviews of garden tools.</S>
</ABSTRACT>
<SECTION title="Introduction" number="1">
  <S sid="4" ssid="1">Many applications depend on detecting irony in reviews, which is still done by hand.</S>
  <S sid="5" ssid="2">The aim of this paper is to make detecting irony in reviews fully automatic.</S>
  <S sid="6" ssid="3">We assume that the contrast between star ratings and adjectives carry most of the evidence.</S>
</SECTION>
<SECTION title="Method" number="2">
  <S sid="7" ssid="1">The model scores every candidate by the contrast between star ratings and adjectives.</S>
  <S sid="8" ssid="2">We train it on reviews of garden tools (see Sec.</S>
  <S sid="9" ssid="3">3), and hold out a tenth for testing.</S>
  <S sid="10" ssid="4">p ( x j y ) = a b / z q ( k )</S>
</SECTION>
<SECTION title="Results" number="3">
  <S sid="11" ssid="1">Marram reaches 66.3% F-score, well above a sentiment lexicon.</S>
  <S sid="12" ssid="2">Most of the remaining errors involve understatement.</S>
</SECTION>
<SECTION title="Conclusion" number="4">
  <S sid="13" ssid="1">These findings suggest that a sentiment lexicon is too weak a baseline for future work.</S>
  <S sid="14" ssid="2">We plan to try other languages.</S>
</SECTION>
<SECTION title="Acknowledgements" number="5">
  <S sid="15" ssid="1">We thank the readers of an earlier draft.</S>
</SECTION>
</PAPER>
