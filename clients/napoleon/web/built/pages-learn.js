import{Board as N}from"./board.js";import{Hand as T}from"./pages-game.js";import{listenToKeyboard as q}from"./pages-game.js";import{listenToPointer as M}from"./pages-game.js";import{rulesButton as O,rulesSection as z}from"./pages-game.js";import{dealPath as E}from"./main.js";import{advance as x}from"./board.js";import{describeRefusal as S}from"./board.js";import{Emitter as P}from"./main.js";import{legalMoves as B,refusal as L}from"./pages-game.js";var w=(m,e)=>x(void 0,{...m,seq:e+1,at:0,kind:"dealt",home:0,moves:e}),f=class extends P{answer;constructor(e,t){super(),this.lesson=e,this.variant=t,this.frame=w(e.board,0),this.legal=B(t,this.frame.piles)}get feed(){return{latest:this.frame}}move(e){let t=!this.answer&&this.lesson.answers.find(h=>h.move===e);return t?([this.answer,this.frame,this.legal]=[t,w(t.board,1),[]],this.emit("change"),!0):this.refuse(this.#e(e))}refuse(e){return this.emit("refused",this.answer?"this step is done. Go on when you are ready":e),!1}#e(e){let t=L(this.variant,this.frame.piles,e);return t?S(this.variant,this.frame,e,t):"a game would allow that, but this step asks for the lit move"}};import{noteOffered as F}from"./main.js";import{html as b,icon as G,link as p,render as H,when as K}from"./main.js";import{announce as $,toast as R}from"./main.js";import{notFound as V,setTitle as j}from"./main.js";import{get as A,getVariants as C}from"./main.js";import{parseMove as D}from"./board.js";var k;async function I({root:m,path:e,signal:t}){let[h,{lessons:i}]=await Promise.all([C(),k??A("lessons",t)]);k={lessons:i};let o=Number(e[1]??1),a=i[o-1];if(!a)throw V("lesson");j(`Learn: ${a.title}`),F();let c=h[a.variant],l=new N(c,t),n=new f(a,c),d=new T(l,n);l.element.classList.add("playable"),M(d,t),q(d,{},t);let u=o===i.length,g=u?E(i[0].variant,"winnable"):`/learn/${o+1}`,y=({title:s},r)=>b`<li aria-current=${r+1===o?"step":"false"}>${p(`/learn/${r+1}`,s)}</li>`;function v(){let{answer:s}=n,r=b`<div class="table lesson">
      <div class="stage">
        <div class="head">
          <div class="title">
            <h1>${a.title}</h1>
            <p class="byline">Step ${o} of ${i.length} · ${c.name}</p>
          </div>
          ${O(c)}
        </div>
        <div class="felt">${l.element}</div>
        <div class="controls">
          <p class="task">${s?[G("check"),s.remark]:a.task}</p>
          <div class="actions">
            ${K(o>1,()=>p(`/learn/${o-1}`,"Back","button"))}
            ${p(g,u?"Play a game":s?"Next":"Skip",s?"button primary":"button")}
          </div>
        </div>
      </div>
      <div class="more">
        <nav aria-label="Lessons">
          <ol>
            ${i.map(y)}
          </ol>
        </nav>
        ${z(c)}
      </div>
    </div>`;H(r,m),l.show(n.frame),d.refresh()}d.on("change",()=>{if(d.held||n.answer)return;let s=a.answers.map(({move:r})=>D(r));l.mark("hinted",s.map(({source:r})=>r),s[0].size),l.mark("target",s.map(({target:r})=>r))}),n.on("refused",s=>R(s,"bad")),n.on("change",()=>{v(),$(n.answer?.remark??""),m.querySelector(".primary").focus({preventScroll:!0})}),v(),$(a.task)}export{I as show};
