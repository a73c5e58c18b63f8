"""Text: classifiers, taggers and generators."""

import numpy as np

from tools.repositories import toy_data as toy
from tools.repositories.catalogue import Program, repository
from tools.repositories.toy_data import chance


@repository("LantaoYu/SeqGAN", "e2b52fb630")
def sequence_gan() -> Program:
    return Program("sequence_gan.py")


@repository("domluna/memn2n", "8a4915ac18")
def memory_network() -> Program:
    for part in "train", "test":
        stories = (
            f"1 {toy.sentence()}.\n2 {toy.sentence()}.\n3 {toy.sentence(3)}?\t{toy.sentence(1)}\t1" for _ in range(30)
        )
        toy.write_lines(f"data/tasks_1-20_v1-2/en/qa1_{part}.txt", stories)
    return Program("single.py --batch_size 4")


@repository("gaussic/text-classification-cnn-rnn", "90dd55ccca")
def chinese_news() -> Program:
    topics = "体育 财经 房产 家居 教育 科技 时尚 时政 游戏 娱乐".split()
    for part in "train", "val", "test":
        news = (f"{topic}\t{toy.joined(chance.choice(topics, 9), '')}" for topic in topics)
        toy.write_lines(f"data/cnews/cnews.{part}.txt", news)
    return Program("run_cnn.py train", steps=5, demo="run_cnn.py test")


@repository("Determined22/zh-NER-TF", "e4a8732de8")
def chinese_entities() -> Program:
    tagged = ["北\tB-LOC", "京\tI-LOC", "是\tO", "大\tO", "城\tO", "市\tO"]
    for part in "train", "test":
        sentences = (toy.joined(tagged[: chance.randint(3, 7)], "\n") + "\n" for _ in range(12))
        toy.write_lines(f"data_path/{part}_data", sentences)
    return Program("main.py --mode train --batch_size 3 --hidden_dim 8 --embedding_dim 4")


@repository("guillaumegenthial/sequence_tagging", "5cb9890e7c")
def sequence_tagging() -> Program:
    tags, words = ["O", "B-LOC", "B-PER"], [*toy.WORDS, "$UNK$", "$NUM$"]
    sentences = ("".join(f"{word} {chance.choice(tags)}\n" for word in toy.sentence().split()) for _ in range(6))
    toy.write_lines("data/test.txt", sentences)
    for kind, vocabulary in ("words", words), ("tags", tags), ("chars", sorted(set("".join(words)))):
        toy.write_lines(f"data/{kind}.txt", vocabulary)
    np.savez("data/glove.6B.300d.trimmed.npz", embeddings=toy.floats(len(words), 300))
    return Program("train.py")


@repository("dhwajraj/deep-siamese-text-similarity", "30f918f0b6")
def siamese_text() -> Program:
    toy.write_lines("person_match.train2", (f"{toy.sentence(2)}\t{toy.sentence(2)}" for _ in range(20)))
    return Program("train.py --embedding_dim 4 --hidden_units 4 --batch_size 4")


@repository("dennybritz/chatbot-retrieval", "aac42717f1")
def dual_encoder() -> Program:
    def text(name: str) -> dict[str, list]:
        return {name: chance.randint(20, size=160).tolist(), f"{name}_len": [4]}

    pairs = (text("context") | text("utterance") | {"label": [number % 2]} for number in range(40))
    toy.write_examples("data/train.tfrecords", pairs)
    names = ["context", "utterance", *(f"distractor_{number}" for number in range(9))]
    toy.write_examples("data/validation.tfrecords", [{key: row for name in names for key, row in text(name).items()}])
    return Program("udc_train.py --vocab_size 20 --embedding_dim 4 --rnn_dim 4 --batch_size 4")


@repository("hunkim/word-rnn-tensorflow", "5df11c5578")
def word_rnn() -> Program:
    toy.write_lines("made/input.txt", (toy.sentence() for _ in range(8)))
    command = "train.py --data_dir made --save_dir made --rnn_size 8 --batch_size 2 --seq_length 4 --num_epochs 1"
    return Program(command, demo="sample.py --save_dir made -n 3 --prime the")


@repository("jiegzhan/multi-class-text-classification-cnn-rnn", "5db803b7c1")
def convolutions_and_recurrence() -> Program:
    reports = [toy.sentence() for _ in range(40)]
    toy.write_table("data/train.csv.zip", Category=chance.choice(["THEFT", "FRAUD"], 40), Descript=reports)
    return Program("train.py data/train.csv.zip training_config.json", steps=2)
