description: The paper's basic rules for punctuation, numbers and capitalised words, with Penn Treebank tags.
rules:
  - { name: Marks that end a sentence, only: '.', pattern: '[.?!]|[?!]+' }
  - { name: Commas, only: ',', forms: ',' }
  - { name: 'Colons, dashes and ellipses', only: ':', forms: ': ; -- ... – — …' }
  - { name: Opening quotation marks, only: '``', forms: '`` ` “ ‘' }
  - { name: Closing quotation marks, only: "''", forms: "'' ”" }
  - { name: Straight quotation marks, only: "`` ''", forms: '"' }
  - { name: Apostrophes, only: "`` '' POS", forms: "' ’" }
  - { name: Opening brackets, only: -LRB-, forms: '-LRB- -LCB- -LSB- ( [ {' }
  - { name: Closing brackets, only: -RRB-, forms: '-RRB- -RCB- -RSB- ) ] }' }
  - { name: Currency signs, only: $, pattern: '[A-Z]{0,3}\p{Sc}' }
  - { name: The pound sign, only: '#', forms: '#' }

  # A hard list replaces every other rule for its forms, so only what patterns match is named again here.
  - name: Nothing else is punctuation
    reserve: ". , : `` '' -LRB- -RRB- #"
    shape: punctuation
  - name: Nothing else is a currency sign
    reserve: $
    pattern: '[A-Z]{0,3}\p{Sc}'

  - name: A number has a digit, or continues a number
    reserve: CD
    shape: digit
    extend: { forms: hundred thousand million billion trillion }
  - name: A name has a capital, or continues a name
    reserve: NNP NNPS
    shape: capital
    extend: { forms: of the & de du la van von der, between: true }
