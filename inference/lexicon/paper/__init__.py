"""The models of "Neural Network-Based Bilingual Lexicon Induction for Indonesian Ethnic Languages" (2023)."""
