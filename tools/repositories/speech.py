"""Speech and sound."""

import itertools
from pathlib import Path

import numpy as np
import scipy.io
import scipy.io.wavfile

from tools.repositories import toy_data as toy
from tools.repositories.catalogue import Program, repository
from tools.repositories.toy_data import chance


@repository("ARM-software/ML-KWS-for-MCU", "8151349b11")
def keyword_spotting() -> Program:
    for word in "yes", "no", "other":
        for speaker in range(12):
            toy.write_sound(f"sounds/{word}/{speaker}_nohash_0.wav")
    toy.write_sound("sounds/_background_noise_/hum.wav", 2)
    options = (
        "--data_url= --data_dir sounds --wanted_words yes,no --batch_size 2 --dct_coefficient_count 10 "
        "--validation_percentage 20 --testing_percentage 20 --window_stride_ms 40 --window_size_ms 40 "
        "--model_architecture ds_cnn --model_size_info 2 4 10 4 2 2 4 3 3 1 1"
    )
    return Program(
        f"train.py {options} --train_dir made --summaries_dir made --how_many_training_steps 2,2",
        steps=6,
        demo="label_wav.py --wav silence.wav --graph Pretrained_models/DS_CNN/DS_CNN_S.pb "
        "--labels Pretrained_models/labels.txt",
    )


@repository("Janghyun1230/Speaker_Verification", "69935cf422")
def speaker_verification() -> Program:
    for speaker in range(4):
        toy.write_array(f"train_tisv/speaker{speaker}.npy", toy.floats(4, 40, 180))
    return Program("main.py --train True --hidden 8 --proj 4 --num_layer 2 --N 2 --M 2")


@repository("igormq/ctc_tensorflow_example", "d71130f6b8")
def connectionist_classification() -> Program:
    """It downloads its two files again unless they have the sizes of the real ones."""
    toy.write_sound("LDC93S1.wav", seconds=46797.5 / 16000)
    toy.write_lines("LDC93S1.txt", [f"0 46797 {toy.sentence(20)[:52]}."])
    return Program("ctc_tensorflow_example.py")


@repository("chrisdonahue/wavegan", "40e85e8adf")
def wave_gan() -> Program:
    for number in range(4):
        toy.write_sound(f"sounds/{number}.wav", seconds=1.1)
    options = "--data_fast_wav --data_first_slice --data_prefetch_gpu_num -1 --wavegan_dim 1 --wavegan_kernel_len 5"
    return Program(f"train_wavegan.py train made --data_dir sounds {options} --train_batch_size 2", steps=3)


@repository("buriburisuri/speech-to-text-wavenet", "7b0d2e92cf")
def speech_to_text() -> Program:
    for number in range(32):
        toy.write_array(f"asset/data/preprocess/mfcc/{number}.npy", toy.floats(20, 12))
    labels = (f"{number},{toy.joined(chance.randint(1, 27, 3), ',')}" for number in range(32))
    toy.write_lines("asset/data/preprocess/meta/train.csv", labels)
    return Program("train.py")


@repository("Kyubyong/dc_tts", "8b38110875")
def convolutional_speech() -> Program:
    toy.write_lines("LJ/transcript.csv", (f"{number}||{toy.sentence(2 + number)}" for number in range(8)))
    for number in range(8):
        toy.write_array(f"mels/{number}.npy", toy.floats(4 + number, 80))
        toy.write_array(f"mags/{number}.npy", toy.floats(16 + 4 * number, 1025))
    settings = "from hyperparams import Hyperparams as hp", "hp.data, hp.B, hp.c = 'LJ', 1, 16"
    return Program(f"{toy.write_launcher('train.py', *settings)} 2", steps=3)


@repository("astorfi/lip-reading-deeplearning", "1391f34785")
def lip_reading() -> Program:
    return Program("train.py --train_dir made --batch_size 4", folder="code/training_evaluation", steps=3)


@repository("ibab/tensorflow-wavenet", "3c973c038c")
def wave_net() -> Program:
    for speaker in range(3):
        toy.write_sound(f"sounds/p{speaker}_1.wav", 0.5)
    toy.change_json("wavenet_params.json", dilations=[1, 2], skip_channels=8, quantization_channels=32)
    command = "train.py --data_dir sounds --logdir made --num_steps 5 --sample_size 100 --silence_threshold 0.1"
    return Program(command, demo="generate.py --samples 3 made/model.ckpt-4")


@repository("keithito/tacotron", "d26c763342")
def tacotron() -> Program:
    toy.write_lines("training/train.txt", (f"linear{n}.npy|mel{n}.npy|{9 + n}|{toy.sentence(2)}" for n in range(5)))
    for number in range(5):
        toy.write_array(f"training/linear{number}.npy", toy.floats(9 + number, 1025))
        toy.write_array(f"training/mel{number}.npy", toy.floats(9 + number, 6))
    depths = toy.joined((f"{part}_depth=8" for part in ("embed", "encoder", "postnet", "attention", "decoder")), ",")
    return Program(f"train.py --base_dir . --hparams batch_size=2,num_mels=6,{depths}", steps=3)


@repository("andabi/music-source-separation", "ba9aa531cc")
def source_separation() -> Program:
    voices = chance.randint(-8000, 8000, (140000, 2), dtype="int16")
    scipy.io.wavfile.write(toy.made_room_for("dataset/train/ikala/song.wav"), 16000, voices)
    return Program("train.py", steps=3)


@repository("Kyubyong/tacotron", "379bb7f54c")
def attention_speech() -> Program:
    for number in range(6):
        toy.write_sound(f"made/wavs/{number}.wav", 0.3, 22050)
    toy.write_lines("made/transcript.csv", (f"{number}|-|{toy.sentence(2 + number)}" for number in range(6)))
    settings = "from hyperparams import Hyperparams as hp", "hp.data, hp.batch_size, hp.embed_size = 'made', 2, 16"
    return Program(toy.write_launcher("train.py", *settings))


@repository("Kyubyong/deepvoice3", "d8482b058d")
def convolutional_voices() -> Program:
    toy.write_lines("LJSpeech-1.0/metadata.csv", (f"{n}||{toy.sentence(3)}" for n in range(12)))
    for number in range(12):
        parts = {"mels": toy.floats(12, 80), "dones": np.ones(12, np.int32), "mags": toy.floats(12, 1025)}
        for part, array in parts.items():
            toy.write_array(f"LJSpeech-1.0/{part}/{number}.npy", array)
    sizes = "h.Tx, h.Ty, h.batch_size, h.enc_layers, h.dec_layers, h.converter_layers = 24, 16, 2, 1, 2, 2"
    return Program(toy.write_launcher("train.py", "from hyperparams import Hyperparams as h", sizes), steps=6)


@repository("leimao/Voice_Converter_CycleGAN", "e90e5f965f")
def voice_conversion() -> Program:
    for name in "a/0", "a/1", "b/0", "b/1":
        toy.write_sound(f"made/{name}.wav")
    return Program("train.py --train_A_dir made/a --train_B_dir made/b --validation_A_dir none", steps=3)


@repository("xuanjihe/speech-emotion-recognition", "b0ba1255b2")
def emotions() -> Program:
    toy.write_pickle("IEMOCAP1.pkl", (toy.floats(8, 12, 40, 3), chance.randint(4, size=(8, 1)), *[None] * 8))
    toy.made_room_for("checkpoint/model")
    return Program("train.py --image_height 12 --seq_len 6 --linear_num 8 --cell_num 4 --train_batch_size 2")


@repository("sumuzhao/CycleGAN-Music-Style-Transfer", "48815541dc")
def musical_styles() -> Program:
    for module in "config", "metrics":  # Its authors deleted these, and it uses nothing of them.
        toy.write_lines(f"{module}.py", [])
    for style in "JC_J", "JC_C":
        for number in range(4):
            toy.write_array(f"datasets/{style}/train/{style}_{number}.npy", toy.floats(64, 84, 1) < 0.1)
    launcher = toy.write_launcher("main.py", "import os", "os.environ['SGE_GPU'] = ''")
    return Program(f"{launcher} --ngf 2 --ndf 2 --batch_size 2")


@repository("santi-pdp/segan", "c88a08d329")
def speech_enhancement() -> Program:
    waves = (
        {f"{kind}_raw": [chance.randint(-9000, 9000, 16384, np.int32).tobytes()] for kind in ("wav", "noisy")}
        for _ in range(8)
    )
    toy.write_examples("data/segan.tfrecords", waves)
    return Program("main.py --init_noise_std 0. --batch_size 2 --g_nl prelu --bias_deconv True", steps=3)


@repository("JeremyCCHsu/vae-npvc", "94a83b33bf")
def voice_autoencoder() -> Program:
    frames = toy.floats(64, 1029)
    frames[:, -1] = chance.randint(10, size=64)
    frames.tofile(toy.made_room_for("dataset/vcc2016/bin/Training Set/SF1/0.bin"))
    np.zeros(513).tofile("etc/xmin.npf")
    np.ones(513).tofile("etc/xmax.npf")
    return Program("main.py --model ConvVAE --trainer VAETrainer --architecture architecture-vae-vcc2016.json")


@repository("tomlepaine/fast-wavenet", "5983fa0e82")
def fast_wavenet() -> Program:
    scipy.io.wavfile.write("assets/voice.wav", 44100, chance.randint(-9000, 9000, (4000, 2), np.int16))
    return Program("demo.ipynb", steps=3)


@repository("andabi/deep-voice-conversion", "983c275d66")
def phonemes_for_conversion() -> Program:
    toy.write_sound("made/one.wav", 0.5)
    toy.write_lines("made/one.PHN", ["0 2000 h#", "2000 5000 aa", "5000 8000 b"])
    sizes = "{data_path: made/*.wav, hidden_units: 8, num_banks: 2, batch_size: 2, num_gpu: 1}"
    toy.write_lines("hparams/hparams.yaml", [f"made: {{logdir_path: made, default: {{duration: 1}}, train1: {sizes}}}"])
    undeclared_option = "import argparse", "argparse.Namespace.case1 = 'made'"  # It prints one that it lacks.
    return Program(f"{toy.write_launcher('train1.py', *undeclared_option)} made")


@repository("syang1993/gst-tacotron", "f28635c539")
def style_tokens() -> Program:
    tacotron()
    depths = toy.joined((f"{part}_depth=8" for part in ("embed", "encoder", "rnn", "attention", "reference")), ",")
    return Program(f"train.py --hparams batch_size=2,num_mels=6,{depths}", steps=3)


@repository("Rayhane-mamah/Tacotron-2", "ab5cb08a93")
def second_tacotron() -> Program:
    rows = (f"audio.npy|{n}.npy|{n}.npy|2000|{8 + n % 3}|{toy.sentence(2)}" for n in range(40))
    toy.write_lines("training_data/train.txt", rows)
    for number in range(40):
        toy.write_array(f"training_data/mels/{number}.npy", toy.floats(8 + number % 3, 80))
        toy.write_array(f"training_data/linear/{number}.npy", toy.floats(8 + number % 3, 1025))
    parts = "embedding_dim enc_conv_channels encoder_lstm_units attention_dim decoder_lstm_units postnet_channels"
    sizes = toy.joined((f"{part}=8" for part in parts.split()), ",")
    return Program(f"train.py --model=Tacotron --hparams tacotron_batch_size=2,predict_linear=False,{sizes}", steps=3)


@repository("philipperemy/tensorflow-ctc-speech-recognition", "9f5eda4e75")
def connectionist_speech() -> Program:
    toy.write_pickle("cache/metadata.pkl", {})
    for number in range(30):
        sound = {"audio": toy.floats(6000, 1) - 0.5, "target": toy.sentence(2), "filename": f"{number}.wav"}
        toy.write_pickle(f"cache/{number}.pkl", sound)
    return Program("ctc_tensorflow_example.py")


@repository("zzw922cn/Automatic_Speech_Recognition", "0962da9e76")
def phoneme_recognizer() -> Program:
    """Its later commits import a file that they deleted."""
    for part, number in itertools.product(("train", "test"), range(8)):
        toy.write_array(f"made/phn/{part}/mfcc/{number}.npy", toy.floats(39, 20))
        toy.write_array(f"made/phn/{part}/label/{number}.npy", chance.randint(30, size=4))
    options = "--model DBiRNN --batch_size 2 --num_hidden 8 --datadir made --logdir made/log"
    return Program(f"-m speechvalley.main.timit_train {options}")


@repository("Kyubyong/tacotron_asr", "fdc0d9a3ff")
def tacotron_backwards() -> Program:
    names = [f"WEB/{number}.wav" for number in range(16)]
    for name in names:
        toy.write_sound(name, 0.5, 22050)
    toy.write_pickle("data/train.pkl", (names, [chance.randint(1, 28, 6, np.int32).tobytes() for _ in names]))
    sizes = "from hyperparams import Hyperparams as h", "h.batch_size, h.embed_size, h.encoder_num_banks = 2, 16, 3"
    return Program(toy.write_launcher("train.py", *sizes))


@repository("Kyubyong/expressive_tacotron", "49293bbe6e")
def prosody() -> Program:
    for number in range(6):
        toy.write_sound(f"made/wavs/{number}.wav", 0.3, 22050)
    toy.write_lines("made/metadata.csv", (f"{number}|-|{toy.sentence(3)}" for number in range(6)))
    settings = "hp.data, hp.prepro, hp.batch_size, hp.embed_size, hp.Tx = 'made', False, 2, 16, 20"
    return Program(toy.write_launcher("train.py", "from hyperparams import Hyperparams as hp", settings))


@repository("zhr1201/deep-clustering", "e5b2d5dbbd")
def separating_speakers() -> Program:
    def mixture() -> dict[str, np.ndarray]:
        return {
            "Sample": toy.floats(100, 129),
            "VAD": toy.floats(100, 129) > 0.2,
            "Target": toy.floats(100, 129, 2) > 0.5,
        }

    for name in *range(1, 12), "val":
        toy.write_pickle(f"made/{name}.pkl", [mixture() for _ in range(3)])
    toy.made_room_for("train/model.ckpt")
    settings = {"../dcdata": "made", "n_hidden = 300": "n_hidden = 4", "batch_size = 128": "batch_size = 2"}
    return Program(toy.write_configured("train_net.py", settings))


@repository("xxbb1234021/speech_recognition", "d974d98286")
def deep_speech_in_chinese() -> Program:
    for number in range(16):
        toy.write_sound(f"made/{number}.wav", 1.3, 96000)  # It skips files of less than 240 KB.
    toy.write_lines("made/words.txt", (f"{number} {toy.sentence(2)}" for number in range(16)))
    places = "wav_path=made", "label_file=made/words.txt", "savedir=made/", "savefile=made", "tensorboardfile=made"
    toy.write_lines("conf/conf.ini", ["[FILE_DATA]", *places])
    narrow = "[setattr(model, name, value // 64) for name, value in vars(model).items() if name.startswith(sizes)]"
    return Program(toy.write_launcher("train.py", "import model", "sizes = 'n_hidden', 'n_cell'", narrow))


@repository("Skuldur/Classical-Piano-Composer", "15724e2600")
def piano_notes() -> Program:
    for song in sorted(Path("midi_songs").glob("*.mid"))[1:]:
        song.unlink()
    return Program(toy.write_configured("lstm.py", {"512": "8", "batch_size=128": "batch_size=4"}))


@repository("manashmandal/DeadSimpleSpeechRecognizer", "881b36a63b")
def three_words() -> Program:
    for word in "bed", "cat", "happy":
        for recording in sorted(Path("data", word).iterdir())[60:]:
            recording.unlink()
    return Program("DeadSimpleSpeechRecognition.ipynb")


@repository("f90/Wave-U-Net", "75eeae6995")
def waveform_separation() -> Program:
    songs = ({name: toy.floats(600).tolist() for name in ("accompaniment", "vocals", "mix")} for _ in range(2))
    records = (song | {"length": [600], "channels": [1]} for song in songs)
    toy.write_examples("data/task_voice_sr_22050_mono_True/train/0.tfrecords", records)
    sizes = {"batch_size": 2, "cache_size": 8, "num_layers": 3, "num_initial_filters": 4, "num_frames": 128}
    settings = toy.joined(f"cfg.model_config.{name}={size}" for name, size in sizes.items())
    return Program(f"Training.py with {settings}", steps=6)
