# Usage: Rscript udpipe.R GOLD.conllu LINES.txt OUTPUT.conllu
# Trains the tokeniser of UDPipe 1, and divides a text that has a sentence on each line. The epochs train only
# the network that finds tokens. A dictionary and suffix rules divide the tokens into words.
suppressMessages(library(udpipe))
arguments <- commandArgs(trailingOnly = TRUE)
file <- tempfile()
model <- udpipe_train(file, arguments[1],
  annotation_tokenizer = list(epochs = 5), annotation_tagger = "none", annotation_parser = "none"
)
if (nzchar(model$errors)) stop(model$errors)
text <- paste(readLines(arguments[2], encoding = "UTF-8"), collapse = "\n")
divided <- udpipe_annotate(udpipe_load_model(file), text,
  tokenizer = "tokenizer=presegmented", tagger = "none", parser = "none"
)
writeLines(divided$conllu, arguments[3], useBytes = TRUE)
