description: Rules for any language, which recognise punctuation, symbols, numbers and names by how they are written.
rules:
  - name: Punctuation marks are punctuation
    only: PUNCT
    pattern: '[^\P{P}%‰#&*/@§_]+|``|[<>]'
  - name: Other marks are punctuation, symbols or conjunctions
    only: PUNCT SYM CCONJ
    shape: punctuation
  - name: Currency, per cent and picture signs are symbols
    only: SYM
    pattern: '[\p{Sc}\p{So}%‰§]+'
    strength: 16:1
  - name: Nothing else is punctuation or a symbol
    reserve: PUNCT SYM
    shape: punctuation
  - name: Figures are numbers
    only: NUM
    pattern: '\p{N}+([.,:/ \x{A0}]\p{N}+)*'
  # Soft, because every language also has numbers in words.
  - name: Numbers mostly have a digit
    reserve: NUM
    shape: digit
    strength: 8:1
  - name: Names have a capital, where the script has capitals
    reserve: PROPN
    shape: capital uncased
