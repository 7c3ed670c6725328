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

ensure_llama_server() {
  if ! has llama-server && [ ! -x .runtime/llama.cpp/bin/llama-server ]; then
    has micromamba || fail "the slow tests need llama.cpp's llama-server. Install it, or install micromamba, then run this again."
    say 'Installing llama.cpp for the tests'
    rm -rf .runtime/llama.cpp
    micromamba create -y -q -p "$PWD/.runtime/llama.cpp" -c conda-forge 'llama.cpp=*=cpu*'
  fi
}

ensure_wyoming() {
  if [ ! -d .runtime/python/wyoming ]; then
    say 'Installing the Wyoming package for the tests'
    python3 -m pip install --quiet --disable-pip-version-check --target .runtime/python wyoming==1.11.0
  fi
}
