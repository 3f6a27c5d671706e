# Usage: Rscript udpipe.R train MODEL GOLD.conllu all|tags, or Rscript udpipe.R tag MODEL WORDS.vert OUTPUT.conllu
# UDPipe 1 with its default tagger, which is asked for the part of speech and, with "all", the lemma and the features.
suppressMessages(library(udpipe))
arguments <- commandArgs(trailingOnly = TRUE)

if (arguments[1] == "train") {
  asked <- list(use_xpostag = 0, provide_xpostag = 0)
  if (arguments[4] == "tags") asked <- c(asked, use_lemma = 0, provide_lemma = 0, use_feats = 0, provide_feats = 0)
  model <- udpipe_train(arguments[2], arguments[3],
    annotation_tokenizer = "none", annotation_tagger = asked, annotation_parser = "none"
  )
  if (nzchar(model$errors)) stop(model$errors)
} else {
  words <- paste(readLines(arguments[3], encoding = "UTF-8"), collapse = "\n")
  tagged <- udpipe_annotate(udpipe_load_model(arguments[2]), words, tokenizer = "vertical", parser = "none")
  writeLines(tagged$conllu, arguments[4], useBytes = TRUE)
}
