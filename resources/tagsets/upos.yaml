description: The 17 universal tags of Universal Dependencies.
tags:
  - { name: NOUN, hue: 255, description: Common noun }
  - { name: PROPN, hue: 215, description: 'Name of a person, place or thing' }
  - { name: VERB, hue: 25, description: Verb with a meaning of its own }
  - { name: AUX, hue: 355, description: Auxiliary verb or copula }
  - { name: ADJ, hue: 145, description: Adjective }
  - { name: ADV, hue: 115, description: Adverb }
  - { name: PRON, hue: 295, description: Pronoun }
  - { name: DET, hue: 185, description: Article or other determiner }
  - { name: NUM, hue: 235, description: 'Cardinal number, in digits or words' }
  - { name: ADP, hue: 65, description: Preposition or postposition }
  - { name: CCONJ, hue: 325, description: Conjunction that joins equals }
  - { name: SCONJ, hue: 45, description: Conjunction that opens a subordinate clause }
  - { name: PART, hue: 165, description: 'Particle, such as a marker of negation' }
  - { name: INTJ, hue: 340, description: Interjection }
  - { name: PUNCT, hue: 92, description: Punctuation }
  - { name: SYM, hue: 275, description: 'Symbol, such as % or an emoji' }
  - { name: X, hue: 10, description: 'Anything else, such as foreign words' }
