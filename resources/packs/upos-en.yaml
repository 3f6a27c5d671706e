description: Lists of English function words, a few common words of each open class, and soft rules for suffixes.
rules:
  # A closed class is kept to its list. Words with one use only are then entered under that tag.
  - name: Determiners
    reserve: DET
    forms: >
      a an the this that these those all any another both each either every neither no some such half
      what whatever which whichever
  - name: Pronouns
    reserve: PRON
    forms: >
      i me my mine myself you your yours yourself yourselves he him his himself she her hers herself it its itself
      we us our ours ourselves they them their theirs themselves thou thee thy thine thyself ye one oneself there
      this that these those who whom whose what which whoever whatever anybody anyone anything everybody everyone
      everything nobody none nothing somebody someone something
  - name: Auxiliaries
    reserve: AUX
    forms: >
      be am is are was were been being have has had having do does did get got can cannot could may might must ought
      shall should will would ca wo sha ai art hast hath dost doth wilt shalt
      's 'm 're 've 'd 'll ’s ’m ’re ’ve ’d ’ll
      don't doesn't didn't isn't aren't wasn't weren't hasn't haven't hadn't can't couldn't won't wouldn't shouldn't
      don’t doesn’t didn’t isn’t aren’t wasn’t weren’t hasn’t haven’t hadn’t can’t couldn’t won’t wouldn’t shouldn’t
  - name: Prepositions
    reserve: ADP
    forms: >
      aboard about above across after against along alongside amid among amongst around as at away before behind below
      beneath beside besides between beyond by despite down during except for from in inside into like near of off on
      onto out outside over past per round since than through throughout till to toward towards under underneath unlike
      until unto up upon versus via with within without
  - name: Coordinating conjunctions
    reserve: CCONJ
    forms: and or but nor yet plus either neither both &
  - name: Subordinating conjunctions
    reserve: SCONJ
    forms: >
      after although as because before if lest like once since so than that though till unless until whereas whether
      while whilst
  - name: Particles
    reserve: PART
    forms: to not n't n’t 's ’s ' ’
  - name: Interjections
    reserve: INTJ
    forms: ah aha alas ay aye bye ha hello hey hi hmm ho hurrah lo no oh ok okay oops ouch please well wow yeah yes
  - name: Numbers
    reserve: NUM
    shape: digit
  - name: Numbers in words
    reserve: NUM
    pattern: >-
      (?i)((zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(thir|four|fif|six|seven|eigh|nine)teen|(twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand|[mb]illion)-?)+
  - name: Addresses and file names are the usual leftovers
    reserve: X
    pattern: '.*(@|://|\.[a-z]{3}$).*'

  - { only: DET, forms: a an the every another each some any }
  - { only: DET PRON, forms: this these those what which }
  - { only: DET PRON SCONJ, forms: that }
  - { only: DET ADV, forms: all }
  - { only: DET INTJ, forms: no }
  - only: PRON
    forms: >
      i me my myself you your yours yourself he him his himself she her hers herself it its itself we us our ourselves
      they them their themselves thou thee thy ye who whom whose anybody anyone anything everybody everyone everything
      nobody nothing somebody someone something
  - { only: PRON ADV, forms: there }
  - { only: PRON NUM, forms: one }
  - only: AUX
    forms: >
      be am is are was were been can cannot could may might must shall should will would ca wo
      'm 're 've 'd 'll ’m ’re ’ve ’d ’ll
  - { only: AUX VERB, forms: being have has had having do does did }
  - { only: AUX PART, forms: "'s ’s" }
  - only: ADP
    forms: >
      of in for on at by from with into onto upon about against among between during through toward towards under
      within without than
  - { only: ADP ADV, forms: up down out off over around }
  - { only: ADP SCONJ, forms: as after before since till until }
  - { only: ADP PART, forms: to }
  - { only: CCONJ, forms: and or but nor & }
  - { only: SCONJ, forms: although because if unless whereas whether while }
  - { only: PART, forms: not n't n’t }
  - { only: INTJ, forms: ah alas hello hey hi oh wow yeah yes }
  - { only: NUM, forms: two three four five six seven eight nine ten twenty hundred thousand million }

  - name: Common nouns
    only: NOUN
    forms: time year years day days way thing things man men woman people child life world night week part place house
  - name: Common verbs
    only: VERB
    forms: >
      say says said go goes went gone make made take took taken see saw seen know knew come came give gave think find
      found tell told want seem seemed become
  - name: Common adjectives
    only: ADJ
    forms: good great new old big small large young bad other same different important few many own whole
  - name: Common adverbs
    only: ADV
    forms: very also now then here just too never always often again soon ever already almost quite how when where why
  - name: Days and months
    only: PROPN
    forms: >
      monday tuesday wednesday thursday friday saturday sunday january february april june july september october
      november december

  - name: Suffixes of nouns
    only: NOUN PROPN
    suffix: tion tions sion sions ment ments ness ity ities ism ship ships hood ance ence ist ists
    strength: 8:1
  - name: Suffixes of adjectives
    only: ADJ
    suffix: ous ful less able ible ical ive
    strength: 8:1
  - name: The suffix of adverbs
    only: ADV
    suffix: ly
    strength: 8:1
  - name: Suffixes of verbs
    only: VERB
    suffix: ed ing ize ise ify
    strength: 4:1
  - name: Capitals mark names
    only: PROPN
    shape: capital
    strength: 2:1
