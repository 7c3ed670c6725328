# shellcheck shell=bash

# The real servers that the providers are tested against. They stay inside .runtime/.

ensure_ollama() {
  if ! has ollama && [ ! -x .runtime/ollama/bin/ollama ]; then
    has micromamba || fail 'the slow tests need Ollama. Install it from ollama.com, or install micromamba, then run this again.'
    say 'Installing Ollama for the tests'
    rm -rf .runtime/ollama
    micromamba create -y -q -p "$PWD/.runtime/ollama" -c conda-forge 'ollama=0.24=cpu*'
  fi
}

ensure_wyoming() {
  if [ ! -d .runtime/python/wyoming ]; then
    say 'Installing the Wyoming package for the tests'
    python3 -m pip install --quiet --disable-pip-version-check --target .runtime/python wyoming==1.11.0
  fi
}
