# Rasa's pipeline. `visao serve` trains it again whenever this file, domain.yml or data/rasa changes.
recipe: default.v1
assistant_id: visao
language: xx  # one model serves every language

pipeline:
  - name: bot.in_rasa.tokenizer.AnyScriptTokenizer
  - name: bot.in_rasa.statement.StatementAnnotator
  # Character n-grams need no word boundaries, which Thai lacks, and forgive chat spelling.
  - name: CountVectorsFeaturizer
    analyzer: char_wb
    min_ngram: 2
    max_ngram: 5
  - name: LogisticRegressionClassifier
    max_iter: 300
    ranking_length: 2
  - name: FallbackClassifier
    threshold: 0.5
  - name: bot.in_rasa.content.ContentDetector
    # Their words may stand beside those of any other intent: "hi, a person please", "ok thanks, but why?"
    courtesy_intents: [greet, thank, goodbye]
    other_intents: [follow_up, ask_person, dissatisfied, agree]

policies:
  - name: RulePolicy
    core_fallback_action_name: action_answer
