"""Pipecat's local set-up with its defaults: Silero, Smart Turn, faster-whisper and Piper."""

import asyncio
import sys
from collections.abc import AsyncGenerator
from pathlib import Path

from anthropic import AsyncAnthropic
from loguru import logger
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames.frames import Frame, InterruptionFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.services.anthropic.llm import AnthropicLLMService
from pipecat.services.piper.tts import PiperTTSService
from pipecat.services.whisper.stt import WhisperSTTService
from pipecat.transports.local.audio import LocalAudioTransport, LocalAudioTransportParams
from pipecat.workers.runner import WorkerRunner


class WatchedWhisper(WhisperSTTService):
    """Tells the benchmark when it is at work, so that no turn starts before the last is over."""

    async def run_stt(self, audio: bytes) -> AsyncGenerator[Frame, None]:
        print("READING", flush=True)
        async for frame in super().run_stt(audio):
            yield frame
        print("DONE", flush=True)


async def main(folder: Path, url: str) -> None:
    transport = LocalAudioTransport(LocalAudioTransportParams(audio_in_enabled=True, audio_out_enabled=True))
    # On two cores the recogniser outlasts both default time-outs, and the turn would be given up.
    settings = WhisperSTTService.Settings(model=str(folder / "whisper-small"))
    stt = WatchedWhisper(device="cpu", compute_type="int8", settings=settings, ttfs_p99_latency=12)
    llm = AnthropicLLMService(api_key="scripted", client=AsyncAnthropic(api_key="scripted", base_url=url))
    tts = PiperTTSService(download_dir=folder, settings=PiperTTSService.Settings(voice="en_US-ljspeech-medium"))
    user, assistant = LLMContextAggregatorPair(
        LLMContext(), user_params=LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer(), user_turn_stop_timeout=15)
    )
    worker = PipelineWorker(Pipeline([transport.input(), stt, user, llm, tts, transport.output(), assistant]))

    @worker.event_handler("on_pipeline_started")
    async def started(*_: object) -> None:
        print("READY", flush=True)

    async def obey() -> None:
        while await asyncio.to_thread(sys.stdin.readline):
            await worker.queue_frame(InterruptionFrame())

    runner = WorkerRunner()
    await runner.add_workers(worker)
    await asyncio.gather(runner.run(), obey())


logger.remove()
logger.add(sys.stderr, level="WARNING")
asyncio.run(main(Path(sys.argv[1]), sys.argv[2]))
