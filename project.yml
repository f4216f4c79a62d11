title: spacy-claims
description: >-
  Trains the three components and reproduces the two papers behind them. docs/training.md explains the variables,
  which need the directory before them: `spacy project run all . --vars.corpus sample`.

vars:
  corpus: public  # or `sample`: small, made up and offline
  data: ""  # a folder that already holds the corpora, in place of assets/<corpus>
  encoder: sentence-transformers/all-MiniLM-L6-v2  # a name on the Hugging Face hub, or a folder
  gpu_id: auto  # a GPU's number, or -1 for none
  labels: assets/labels.csv  # your own, for `finetune`
  preset: accurate  # where `finetune` starts
  options: >-
    --corpus ${vars.corpus} --data='${vars.data}' --encoder='${vars.encoder}' --gpu-id ${vars.gpu_id}

# The `parse` step sends PDFs to GROBID if GROBID_URL is set in the environment.

directories: [assets/public/scice, assets/public/sciark, assets/public/scisumm]

# Weasel deletes a `dest` before it clones, so these are fixed paths and never `vars.data`.
assets:
  - dest: assets/public/scice/dataset
    git: {repo: "https://github.com/titipata/detecting-scientific-claim", branch: master, path: dataset}
  - dest: assets/public/sciark/dataset
    git: {repo: "https://github.com/afergadis/SciARK", branch: main, path: dataset}
  - dest: assets/public/scisumm/data
    git: {repo: "https://github.com/WING-NUS/scisumm-corpus", branch: master, path: data}
  - dest: assets/public/trial-articles
    git: {repo: "https://github.com/jayded/evidence-inference", branch: master, path: annotations/xml_files}
  - dest: assets/public/csabstruct/train.jsonl
    url: https://raw.githubusercontent.com/allenai/sequential_sentence_classification/HEAD/data/CSAbstruct/train.jsonl
  - dest: assets/public/csabstruct/dev.jsonl
    url: https://raw.githubusercontent.com/allenai/sequential_sentence_classification/HEAD/data/CSAbstruct/dev.jsonl
  - dest: assets/public/scidt/scidt_train.txt
    url: https://raw.githubusercontent.com/jacklxc/ScientificDiscourseTagging/e11041eef044cda093d8817782f148724a95b687/data/scidt_train.txt
  - dest: assets/public/scidt/scidt_test.txt
    url: https://raw.githubusercontent.com/jacklxc/ScientificDiscourseTagging/e11041eef044cda093d8817782f148724a95b687/data/scidt_test.txt
  - dest: assets/public/scicite/train.txt
    url: https://raw.githubusercontent.com/allenai/scibert/HEAD/data/text_classification/sci-cite/train.txt
  - dest: assets/public/scicite/dev.txt
    url: https://raw.githubusercontent.com/allenai/scibert/HEAD/data/text_classification/sci-cite/dev.txt
  - dest: assets/public/scifact-scitance/scitance/corpus.jsonl
    url: https://raw.githubusercontent.com/larchlab/scitance/8f2abc7ee43ae3af67846d33909d126053409d40/data/scitance/corpus.jsonl
  - dest: assets/public/scifact-scitance/scitance/train.jsonl
    url: https://raw.githubusercontent.com/larchlab/scitance/8f2abc7ee43ae3af67846d33909d126053409d40/data/scitance/train.jsonl
  - dest: assets/public/scifact-scitance/scitance/dev.jsonl
    url: https://raw.githubusercontent.com/larchlab/scitance/8f2abc7ee43ae3af67846d33909d126053409d40/data/scitance/dev.jsonl
  - dest: assets/public/scifact-scitance/scitance/test.jsonl
    url: https://raw.githubusercontent.com/larchlab/scitance/8f2abc7ee43ae3af67846d33909d126053409d40/data/scitance/test.jsonl
  - dest: assets/public/scifact.tar.gz
    url: https://scifact.s3-us-west-2.amazonaws.com/release/latest/data.tar.gz

workflows:
  all:
    - fetch
    - parse
    - prepare-claims
    - pretrain-claims
    - train-claims
    - train-links
    - train-summaries
    - evaluate
    - assemble
  reproduce-claims: [fetch, claimdistiller]
  reproduce-links: [fetch, parse, zerva-links]
  reproduce-summaries: [fetch, zerva-summaries]

commands:
  - name: fetch
    help: Download the corpora that are missing, and check them
    script:
      - python scripts/workflow.py fetch ${vars.options}

  - name: parse
    help: Turn any PDFs in assets/ into unlabelled text and a table to label
    script:
      - python scripts/workflow.py parse ${vars.options}

  - name: prepare-claims
    help: Build the DocBins for claims
    script:
      - python scripts/claims.py prepare ${vars.options}
    deps:
      - work/${vars.corpus}/code-and-data.sha256
    outputs:
      - work/${vars.corpus}/corpus/claims

  - name: pretrain-claims
    help: Pretrain the encoders with the supervised contrastive loss
    script:
      - python scripts/claims.py pretrain ${vars.options}
    deps:
      - work/${vars.corpus}/code-and-data.sha256
      - configs/claims.cfg
      - work/${vars.corpus}/corpus/claims
    outputs:
      - work/${vars.corpus}/runs/claims/fast/pretrain/model-last.bin
      - work/${vars.corpus}/runs/claims/accurate/pretrain/model-last.bin

  - name: train-claims
    help: Train and calibrate the claim classifier
    script:
      - python scripts/claims.py train ${vars.options}
    deps:
      - work/${vars.corpus}/code-and-data.sha256
      - configs/claims.cfg
      - work/${vars.corpus}/runs/claims/fast/pretrain/model-last.bin
      - work/${vars.corpus}/runs/claims/accurate/pretrain/model-last.bin
    outputs:
      - work/${vars.corpus}/presets/fast/claim_classifier
      - work/${vars.corpus}/presets/accurate/claim_classifier

  - name: train-links
    help: Build the DocBins for links, and train the linker
    script:
      - python scripts/links.py prepare train ${vars.options}
    deps:
      - work/${vars.corpus}/code-and-data.sha256
      - configs/links.cfg
      - work/${vars.corpus}/presets/fast/claim_classifier
      - work/${vars.corpus}/presets/accurate/claim_classifier
    outputs:
      - work/${vars.corpus}/presets/fast/cited_span_linker
      - work/${vars.corpus}/presets/accurate/cited_span_linker

  - name: train-summaries
    help: Build the DocBins for summaries, and train the summariser
    script:
      - python scripts/summaries.py prepare train ${vars.options}
    deps:
      - work/${vars.corpus}/code-and-data.sha256
      - configs/summaries.cfg
      - work/${vars.corpus}/presets/fast/claim_classifier
      - work/${vars.corpus}/presets/accurate/claim_classifier
      - work/${vars.corpus}/presets/fast/cited_span_linker
      - work/${vars.corpus}/presets/accurate/cited_span_linker
    outputs:
      - work/${vars.corpus}/presets/fast/extractive_summariser
      - work/${vars.corpus}/presets/accurate/extractive_summariser

  - name: evaluate
    help: Score both presets of each component
    script:
      - python scripts/claims.py evaluate ${vars.options}
      - python scripts/links.py evaluate ${vars.options}
      - python scripts/summaries.py evaluate ${vars.options}
    deps:
      - work/${vars.corpus}/code-and-data.sha256
      - work/${vars.corpus}/presets
    outputs:
      - work/${vars.corpus}/results/claims-accurate.json

  - name: assemble
    help: Save pipelines for spacy.load, and replace the package's bundled weights (not from the sample)
    script:
      - python scripts/workflow.py assemble bundle ${vars.options}

  - name: claimdistiller
    help: Write ClaimDistiller's tables and picture
    script:
      - python scripts/distiller.py reproduce ${vars.options}

  - name: zerva-links
    help: Write the tables of Zerva et al. on cited spans
    script:
      - python scripts/links.py reproduce ${vars.options}

  - name: zerva-summaries
    help: Write the tables of Zerva et al. on summaries
    script:
      - python scripts/summaries.py reproduce ${vars.options}

  - name: benchmark
    help: Time each stage beside plain transformers
    script:
      - python scripts/workflow.py fetch benchmark ${vars.options}

  - name: finetune
    help: Train a preset further on your own labels
    script:
      - python -m spacy claims train '${vars.labels}' -o work/finetuned --preset ${vars.preset}

  - name: adapt
    help: Show `finetune` on AbstRCT, which the presets have not learned from
    script:
      - python scripts/workflow.py fetch ${vars.options}
      - python scripts/claims.py adapt ${vars.options}
