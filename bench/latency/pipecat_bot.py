"""Runs Pipecat with its default turn detection (Silero and Smart Turn), and with Jarvis's recogniser and voice."""

import asyncio
import sys
from collections.abc import AsyncGenerator

from aiohttp import ClientSession, UnixConnector
from anthropic import AsyncAnthropic
from loguru import logger
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.frames.frames import Frame, InterruptionFrame, TranscriptionFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import (
    LLMContextAggregatorPair,
    LLMUserAggregatorParams,
)
from pipecat.services.anthropic.llm import AnthropicLLMService
from pipecat.services.settings import STTSettings, TTSSettings
from pipecat.services.stt_service import SegmentedSTTService
from pipecat.services.tts_service import TTSService
from pipecat.transports.local.audio import LocalAudioTransport, LocalAudioTransportParams
from pipecat.utils.time import time_now_iso8601
from pipecat.workers.runner import WorkerRunner

# This covers the detector's 0.2 s of silence and a slow recognition. A final transcript ends the wait at once.
TRANSCRIPT_P99_SECONDS = 1.0


class JarvisRecogniser(SegmentedSTTService):
    def __init__(self, engines: ClientSession) -> None:
        super().__init__(ttfs_p99_latency=TRANSCRIPT_P99_SECONDS, settings=STTSettings(model=None, language=None))
        self._engines = engines

    async def run_stt(self, audio: bytes) -> AsyncGenerator[Frame, None]:
        async with self._engines.post("/recognise", data=audio) as response:
            words = await response.text("utf-8")
        if words:
            yield TranscriptionFrame(words, self._user_id, time_now_iso8601())


class JarvisVoice(TTSService):
    def __init__(self, engines: ClientSession, rate: int) -> None:
        settings = TTSSettings(model=None, voice=None, language=None)
        super().__init__(sample_rate=rate, push_start_frame=True, push_stop_frames=True, settings=settings)
        self._engines = engines

    async def run_tts(self, text: str, context_id: str) -> AsyncGenerator[Frame, None]:
        async with self._engines.post("/speak", data=text) as response:
            pieces = response.content.iter_any()
            async for frame in self._stream_audio_frames_from_iterator(pieces, context_id=context_id):
                yield frame


async def main(model_url: str, engine_socket: str, voice_rate: int) -> None:
    engines = ClientSession("http://localhost", connector=UnixConnector(engine_socket))
    # Playing at the voice's own rate spares Pipecat its resampler's delay.
    transport = LocalAudioTransport(
        LocalAudioTransportParams(audio_in_enabled=True, audio_out_enabled=True, audio_out_sample_rate=voice_rate)
    )
    llm = AnthropicLLMService(api_key="scripted", client=AsyncAnthropic(api_key="scripted", base_url=model_url))
    user, assistant = LLMContextAggregatorPair(
        LLMContext(), user_params=LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer())
    )
    stt, tts = JarvisRecogniser(engines), JarvisVoice(engines, voice_rate)
    worker = PipelineWorker(Pipeline([transport.input(), stt, user, llm, tts, transport.output(), assistant]))

    # The benchmark reads these lines, so that it starts no turn before the last is over.
    worker.add_event_handler("on_pipeline_started", lambda *_: print("ready", flush=True))
    user.add_event_handler("on_user_turn_started", lambda *_: print("turn started", flush=True))
    user.add_event_handler("on_user_turn_stopped", lambda *_: print("turn stopped", flush=True))

    async def interrupt_at_each_input_line() -> None:
        while await asyncio.to_thread(sys.stdin.readline):
            await worker.queue_frame(InterruptionFrame())

    runner = WorkerRunner()
    await runner.add_workers(worker)
    await asyncio.gather(runner.run(), interrupt_at_each_input_line())


logger.remove()
logger.add(sys.stderr, level="WARNING")
asyncio.run(main(sys.argv[1], sys.argv[2], int(sys.argv[3])))
