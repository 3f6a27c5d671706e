description: The paper's closed tags. Each tag is allowed only for a list of English words, which may be incomplete.
rules:
  - name: Coordinating conjunctions
    reserve: CC
    forms: and or but nor yet plus minus either neither both &
  - name: Determiners
    reserve: DT
    forms: a an the this that these those all another any both each either every half neither no some
  - { name: Predeterminers, reserve: PDT, forms: all both half many quite rather such }
  - { name: Existential there, reserve: EX, forms: there }
  - name: Prepositions and subordinating conjunctions
    reserve: IN
    forms: >
      aboard about above across after against along alongside amid among amongst around as at atop before behind below
      beneath beside besides between beyond by despite down during except for from in inside into like near next of off
      on onto opposite out outside over past per since than through throughout till toward towards under underneath
      unlike until up upon versus via with within without
      although because if lest once so that though unless whereas whether while
  - name: Modal verbs
    reserve: MD
    forms: can cannot could may might must ought shall should will would ca wo sha 'd 'll ’d ’ll
  - { name: Possessive endings, reserve: POS, forms: "'s ’s ' ’" }
  - name: Personal pronouns
    reserve: PRP
    forms: >
      i me mine myself you yours yourself yourselves he him himself she her hers herself it itself we us ours ourselves
      they them theirs themselves oneself
  - { name: Possessive pronouns, reserve: PRP$, forms: my your his her its our their }
  - name: Particles
    reserve: RP
    forms: about across along apart around aside away back by down forward in off on out over through together up
  - { name: To, reserve: TO, forms: to }
  - { name: Wh-determiners, reserve: WDT, forms: that what whatever which whichever }
  - { name: Wh-pronouns, reserve: WP, forms: what who whoever whom whomever }
  - { name: The possessive wh-pronoun, reserve: WP$, forms: whose }
  - { name: Wh-adverbs, reserve: WRB, forms: how however when whence whenever where whereby wherein wherever why }
  - name: Comparative adverbs
    reserve: RBR
    forms: more less better worse earlier later sooner longer faster harder higher lower closer further farther
  - { name: Superlative adverbs, reserve: RBS, forms: most least best worst earliest fastest hardest }
  - name: Interjections
    reserve: UH
    forms: ah aha alas hello hey hi hmm no oh ok okay oops please uh um well wow yeah yes
  - { name: List item markers, reserve: LS, pattern: '\p{N}{1,2}\.?|[A-Za-z]\.?|[ivx]+|[*•-]' }
  - { name: Symbols, reserve: SYM, shape: punctuation }
  - name: Numbers in figures
    reserve: CD
    shape: digit
  - name: Numbers in words
    reserve: CD
    forms: >
      zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
      eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand million billion trillion
